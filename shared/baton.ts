import type { Place } from './audit.ts';

export const BUDGET = { least: 100, usual: 3000 } as const;

/** What a baton can hold, in the order in which it is written, each with its name for one and for many. */
export const BATON_CATEGORIES = {
  opening: ['opening request', 'opening requests'],
  goal: ['goal', 'goals'],
  report: ['latest report', 'latest reports'],
  next: ['next step', 'next steps'],
  'cut-off': ['cut-off call', 'cut-off calls'],
  rule: ['rule', 'rules'],
  'possible-rule': ['possible rule', 'possible rules'],
  unresolved: ['unresolved failure', 'unresolved failures'],
  reverted: ['reverted attempt', 'reverted attempts'],
  task: ['task of the plan', 'tasks of the plan'],
  decision: ['decision', 'decisions'],
  todo: ['todo', 'todos'],
  fact: ['fact', 'facts'],
  command: ['command', 'commands'],
  summary: ['compaction summary', 'compaction summaries'],
  exchange: ['exchange', 'exchanges'],
  status: ['git status', 'git statuses'],
  files: ['list of edited files', 'lists of edited files'],
  diff: ['diff', 'diffs'],
  skeleton: ['skeleton', 'skeletons'],
} as const satisfies Record<string, readonly [one: string, many: string]>;

export type BatonCategory = keyof typeof BATON_CATEGORIES;

export interface BatonItem {
  readonly id: string;
  readonly category: BatonCategory;
  /** The item in one line. */
  readonly label: string;
  /** From 0 to 100. */
  readonly salience: number;
  /** Of the form that is in the baton; of the whole where it is left out. */
  readonly tokens: number;
  readonly state: 'included' | 'shortened' | 'no-room' | 'switched-off';
  /** Null for what was read from the project. */
  readonly place: Place | null;
}

export interface BatonRequest {
  readonly id: string;
  readonly budget?: number;
  /** A target's id. Without one, the baton suits any agent that works in the project. */
  readonly to?: string;
  /** Ids of items to leave out. */
  readonly off?: readonly string[];
  /** Ids of items that go before all but the rules. */
  readonly on?: readonly string[];
}

export interface BatonReceipt {
  readonly budget: number;
  /** Exact, by o200k_base. */
  readonly tokens: number;
  /** An estimate for the text of the history. It is a lower bound where large outputs were not read whole. */
  readonly session: { readonly tokens: number; readonly isLowerBound: boolean };
  /** `budgetNeeded` is set when the rules alone do not fit. */
  readonly rules: { readonly included: number; readonly total: number; readonly budgetNeeded: number | null };
  readonly secretsRedacted: number;
}

export interface Baton {
  readonly sessionId: string;
  readonly markdown: string;
  readonly receipt: BatonReceipt;
  /** In the baton's order. */
  readonly items: readonly BatonItem[];
  /** The session's folder, where it is on this machine. */
  readonly folder: string | null;
}

export interface BatonTarget {
  readonly id: string;
  readonly name: string;
  /** It is installed here, and can be started in a terminal. */
  readonly starts: boolean;
}

export interface SavedBaton {
  readonly folder: string;
  /** The session's own copy, relative to `folder`, which no other session's baton replaces. */
  readonly ownPath: string;
  /** `.carryover/BATON.md`; null where a file of the user's is in its place. */
  readonly latestPath: string | null;
  readonly warnings: readonly string[];
}

export function isInBaton({ state }: BatonItem): boolean {
  return state === 'included' || state === 'shortened';
}
