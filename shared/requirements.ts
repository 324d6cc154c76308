/** In the order of the work. */
export const PHASES = {
  investigate: 'Investigate',
  implement: 'Implement',
  verify: 'Verify',
  check: 'Check automatically',
  validate: 'Validate in use',
} as const;

export type Phase = keyof typeof PHASES;
export const PHASE_ORDER = Object.keys(PHASES) as Phase[];

export interface Requirement {
  readonly phase: Phase;
  /** In the user's words. */
  readonly text: string;
}

export interface SplitRequest {
  readonly requirements: readonly Requirement[];
  /** The sentences that asked for nothing, so that the user can see what was passed over. */
  readonly passedOver: readonly string[];
}

export interface PlanTask extends Requirement {
  /** Unique among all plans, and never used again. */
  readonly id: number;
  readonly done: boolean;
}

/** A plan belongs to the session whose prompt it came from, or else to a project. */
export interface PlanOwner {
  readonly sessionId: string | null;
  readonly project: string | null;
}

export interface TaskPlan extends PlanOwner {
  /** By phase, and then as they were asked for. */
  readonly tasks: readonly PlanTask[];
}

export interface TitledPlan extends TaskPlan {
  /** Null for a project's plan, and where the session is no longer listed. */
  readonly sessionTitle: string | null;
}

export const LONGEST_REQUEST = 200_000;

export function progressOf({ tasks }: TaskPlan): string {
  return `${tasks.filter(({ done }) => done).length} of ${tasks.length} done`;
}

/** Only the phases that have any. */
export function byPhase<Item extends Requirement>(items: readonly Item[]): { phase: Phase; items: Item[] }[] {
  const groups = PHASE_ORDER.map((phase) => ({ phase, items: items.filter((item) => item.phase === phase) }));
  return groups.filter((group) => group.items.length > 0);
}
