/** Where in a history something was said or done. */
export interface Place {
  readonly sessionId: string;
  readonly seq: number;
  /** Epoch milliseconds. */
  readonly at: number | null;
}

export type Speaker = 'user' | 'agent';

/** The kinds of item that somebody stated in words. A `constraint` is shown as a rule. */
export type StatedKind = 'constraint' | 'decision' | 'todo' | 'fact';
export type ItemKind = StatedKind | 'attempt' | 'file';

/** Something said that later work depends on. */
export interface DurableItem {
  /** Made from the kind and the words alone, so it is the same in every session and after every rebuild. */
  readonly id: string;
  readonly kind: StatedKind;
  /** The sentence or clause as it was written. */
  readonly text: string;
  /** The part of `text` that states the item, without its reason or asides. */
  readonly gist: string;
  /** The part of `text` that says why. */
  readonly reason?: string;
  /** Of a rule: the commands that its message tells the agent to use, in lower case. */
  readonly advised?: readonly string[];
  /** Of a rule that names a tool: nothing else in its message confines it to a part of the project. */
  readonly everywhere?: true;
  readonly speaker: Speaker;
  /** Where it was first said. */
  readonly place: Place;
  /** No cue marked it: it is a statement that the agent never took up, and its kind is a guess. */
  readonly inferred?: true;
  /** The user marked this sentence as a rule. */
  readonly marked?: true;
  /** The session whose baton brought it. A baton names no speakers, so `speaker` is then always `user`. */
  readonly fromBaton?: string;
}

/** The user's corrections to what extraction found. */
export interface Marks {
  /** Ids of items to leave out. */
  readonly dismissed: readonly string[];
  /** Sentences to treat as rules wherever a message holds them. */
  readonly rules: readonly string[];
}

export const NO_MARKS: Marks = { dismissed: [], rules: [] };

/** One edit of an attempt. */
export interface AttemptChange {
  readonly path: string;
  /** The first line that the edit took out, and the first that it put in, where the store has them. */
  readonly removed: string | null;
  readonly added: string | null;
  readonly place: Place;
}

/** Edits after which a command failed. */
export interface FailedAttempt {
  readonly id: string;
  /** `unresolved`: the command has not passed since. `reverted`: the edits were undone or replaced. */
  readonly outcome: 'unresolved' | 'reverted';
  /** The attempt in one line. */
  readonly text: string;
  readonly changes: readonly AttemptChange[];
  readonly command: string;
  /** The telling line of the output; null where the command printed nothing. */
  readonly error: string | null;
  /** The failing command; the latest, if it failed more than once. */
  readonly place: Place;
  readonly revertedAt?: Place;
}

export interface EditedFile {
  readonly path: string;
  readonly edits: number;
  readonly deleted: boolean;
  /** The latest edit. */
  readonly place: Place;
}

/** A build, test or run command that has passed. */
export interface WorkingCommand {
  readonly command: string;
  readonly passes: number;
  /** It failed when it was last run. */
  readonly failsNow: boolean;
  /** The latest pass. */
  readonly place: Place;
}

/** What the tool calls of a history add up to. */
export interface WorkDone {
  readonly attempts: readonly FailedAttempt[];
  readonly files: readonly EditedFile[];
  readonly commands: readonly WorkingCommand[];
  /** False where files were edited and commands run, but no result is stored: no attempts then means "not known". */
  readonly outcomesKnown: boolean;
}

export type Verdict = 'kept' | 'altered' | 'dropped' | 'unknown';
export type Alteration = 'reversed' | 'weakened' | 'value-changed' | 'marked-done';

/** UTF-16 offsets; `end` is exclusive. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** Where an item is still to be found after a compaction. */
export type Evidence =
  | { readonly where: 'summary'; readonly quote: string; readonly range: TextRange }
  /** An instruction file that the harness loads again. */
  | { readonly where: 'anchor'; readonly quote: string; readonly label: string }
  /** A message or call that the harness kept word for word. */
  | { readonly where: 'verbatim' }
  /** Only the brief that Carryover's hook gave after the compaction. */
  | { readonly where: 'hook' };

export interface Judgement {
  readonly verdict: Verdict;
  /** For `kept` and `altered`; and for `unknown`, a passage that may be the item in other words. */
  readonly evidence?: Evidence;
  /** For `altered`. */
  readonly alteration?: Alteration;
}

/** A tool call that does what a lost rule forbade. */
export interface Breach {
  /** The command, or the path that was edited. */
  readonly by: string;
  readonly action: 'shell' | 'edit';
  readonly place: Place;
}

export interface AuditItem extends Judgement {
  readonly id: string;
  readonly kind: ItemKind;
  readonly text: string;
  readonly speaker: Speaker;
  readonly place: Place;
  readonly inferred?: true;
  readonly marked?: true;
  readonly fromBaton?: string;
  readonly breach?: Breach;
  /** It has been lifted, replaced or done since the compaction, so it is not for an agent to be given again. */
  readonly ended?: true;
}

/** A sentence of the user's that is no item and is no longer in context. */
export interface LostSentence {
  readonly text: string;
  readonly place: Place;
}

export interface CompactionReport {
  readonly place: Place;
  readonly trigger: 'manual' | 'auto' | null;
  readonly tokensBefore: number | null;
  readonly tokensAfter: number | null;
  /** Null unless `summaryState` is `readable`. */
  readonly summary: string | null;
  readonly summaryState: 'readable' | 'encrypted' | 'unstored' | 'none';
  /** Losses first, and rules first among them. */
  readonly items: readonly AuditItem[];
  /** Where the summary cannot be read, these were not kept word for word, and may yet be in it. */
  readonly otherSentences: readonly LostSentence[];
  /** The rules that stood at this compaction, by verdict: one bar of the survival chart. */
  readonly rules: Readonly<Record<Verdict | 'total', number>>;
  /** What was lost and still stands, written to be pasted back to the agent; null where there is none. */
  readonly note: string | null;
}

export interface DropReport {
  readonly compactions: readonly CompactionReport[];
}

export function isLost({ verdict }: Judgement): boolean {
  return verdict === 'dropped' || verdict === 'altered';
}

export const KIND_LABELS = {
  constraint: 'Rule',
  decision: 'Decision',
  todo: 'Todo',
  fact: 'Fact',
  attempt: 'Failed attempt',
  file: 'Edited file',
} as const satisfies Record<ItemKind, string>;

const ALTERATION_LABELS = {
  reversed: 'the summary reverses it',
  weakened: 'the summary weakens it',
  'value-changed': 'the summary gives another value',
  'marked-done': 'the summary calls it done',
} as const satisfies Record<Alteration, string>;

/** The grounds for a verdict in a few words; null where there is no evidence to point at. */
export function groundsOf({ verdict, evidence, alteration }: Judgement): string | null {
  if (alteration) return ALTERATION_LABELS[alteration];
  if (!evidence) return null;
  if (verdict === 'unknown') return 'the summary may say it in other words';
  if (evidence.where === 'anchor') return `in ${evidence.label}, which is read again`;
  if (evidence.where === 'hook') return "put back by Carryover's hook";
  return evidence.where === 'summary' ? 'in the summary' : 'kept word for word';
}
