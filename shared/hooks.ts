export const HOOK_EVENTS = ['session-start', 'stop', 'pre-compact', 'session-end'] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

export const HANDOFF_TOOL = 'save_handoff';

export type HookAction = 'install' | 'uninstall';

export const HOOK_STATE_LABELS = {
  installed: 'Installed',
  outdated: 'Needs an update',
  absent: 'Not installed',
  unreadable: 'Cannot be changed',
} as const;

export interface HookStatus {
  readonly harness: string;
  readonly name: string;
  /** The file that holds the hooks, or would. */
  readonly path: string;
  /** The harness's folder exists. */
  readonly found: boolean;
  readonly state: keyof typeof HOOK_STATE_LABELS;
  /** Why the file cannot be changed. */
  readonly problem: string | null;
  /** What its protocol allows, in a sentence. */
  readonly abilities: string;
}

export interface HookChange {
  readonly harness: string;
  readonly path: string;
  /** Unified diff hunks, redacted. Empty when there is nothing to change. */
  readonly diff: string;
  readonly backup: string | null;
  /** The whole file goes, since an install made it. */
  readonly removed: boolean;
  /** What the user must still do. */
  readonly note: string | null;
}
