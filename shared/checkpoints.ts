import type { BatonCategory } from './baton.ts';
import type { ToolOutcome } from './events.ts';
import type { Session } from './sessions.ts';

export const WORK_STATUSES = ['open', 'picked_up', 'done'] as const;
export type WorkStatus = (typeof WORK_STATUSES)[number];

export const STATUS_LABELS = { open: 'Open', picked_up: 'Picked up', done: 'Done' } satisfies Record<
  WorkStatus,
  string
>;

/** When a session last moved, by its transcript's clock, in epoch milliseconds. */
export interface Activity {
  readonly promptedAt: number | null;
  readonly activeAt: number | null;
}

/** Where a session's work stands. Every text is redacted. */
export interface Checkpoint extends Activity {
  readonly goal: string | null;
  readonly nextSteps: readonly string[];
  /** Oldest first. */
  readonly calls: readonly { readonly name: string; readonly subject: string; readonly outcome: ToolOutcome }[];
  readonly decisions: readonly string[];
  readonly todos: readonly string[];
  readonly files: readonly string[];
}

export interface DigestEntry {
  readonly category: BatonCategory;
  /** Markdown. */
  readonly text: string;
  /** For a rule that comes with a reason or an aside: the rule alone, which is what a summary must keep. */
  readonly gist?: string;
}

/** A checkpoint with all that a brief is written from. Handoffs store it, so a field is never renamed. */
export interface Digest {
  readonly checkpoint: Checkpoint;
  /** A baton's items, each category's oldest first. */
  readonly entries: readonly DigestEntry[];
  /** For each entry, the time of the event that it comes from, by which a rewind takes it back. Older handoffs lack it. */
  readonly saidAt?: readonly (number | null)[];
  /** For each of the checkpoint's files, the time of its first edit. Older handoffs lack it. */
  readonly editedAt?: readonly (number | null)[];
  /** Made from the ends of a transcript, without its middle. */
  readonly isPartial: boolean;
  /** Made from a recovered copy that lacks the session's last events. */
  readonly endsEarly?: boolean;
}

/** What saved a handoff: one of two hooks, the agent through MCP, or the user. */
export type HandoffCause = 'stop' | 'pre-compact' | 'agent' | 'user';

export interface Work {
  readonly session: Session;
  readonly status: WorkStatus;
  readonly checkpoint: Checkpoint;
  /** From the latest request's counts. Null where the store has none. */
  readonly context: {
    readonly tokens: number;
    readonly window: number | null;
    readonly handoffAt: number | null;
  } | null;
  readonly handoff: {
    /** `overtaken`: its session went on working, so it is held back until that ends. */
    readonly state: 'waiting' | 'taken' | 'overtaken' | 'expired';
    readonly cause: HandoffCause;
    /** ISO 8601. */
    readonly savedAt: string;
    readonly note: string | null;
    /** Our id of the session that took it. */
    readonly takenBy: string | null;
  } | null;
}

export interface WorkList {
  /** Newest first. */
  readonly work: readonly Work[];
  readonly counts: Readonly<Record<WorkStatus, number>>;
}
