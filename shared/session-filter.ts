export const SESSION_ORDERS = ['updated', 'started', 'cost', 'tokens', 'events', 'title'] as const;
export type SessionOrder = (typeof SESSION_ORDERS)[number];

export interface SessionFilter {
  readonly harness?: string;
  /** A project's folder, or the last step of it. */
  readonly project?: string;
  readonly model?: string;
  /** Active at or after this time, in epoch milliseconds. */
  readonly since?: number;
  /** Started before this time. */
  readonly until?: number;
  readonly starred?: boolean;
  /** Only the archive still has it. */
  readonly recovered?: boolean;
  /** A compaction dropped or altered one of its rules. */
  readonly lostRules?: boolean;
  /** Part of the title. */
  readonly title?: string;
}

/** By its whole path, or by the last steps of it. */
export function isProjectNamed(path: string, name: string): boolean {
  return path === name || path.endsWith(`/${name}`) || path.endsWith(`\\${name}`);
}
