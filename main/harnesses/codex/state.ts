import type { Tokens } from '../../../shared/usage.ts';

/** All that the decoder remembers between lines. It holds keys and digests, never a message's text. */
export interface State {
  thread: string;
  /** A rollout line has been read, so there is a session. */
  opened: boolean;
  cwd?: string;
  model?: string;
  title?: string;
  /** The key of the newest event. */
  latest?: string;
  /** A digest of the history so far, from which keys are made where lines have no ordinals. */
  chain: string;
  readonly pages: Page[];
  /** The ordinal at which a paginated fork leaves its parent. */
  baseOrdinal?: number;
  /** A subagent's lines below this ordinal are its parent's. */
  ownFromOrdinal?: number;
  /** Set until a fork that copies its parent reaches a turn of its own. */
  copying?: 'in-turn' | 'between-turns';
  /** Absent between turns, and in releases that do not mark them. */
  turn?: 'started' | 'working';
  /** The latest prompts that no rewind has undone. */
  prompts: Said[];
  unpaired: Unpaired[];
  /** The file has display copies of prompts, so a user message that lacks one was injected. */
  showsPrompts?: boolean;
  lastReply?: Said;
  calls: Call[];
  compaction?: OpenCompaction;
  /** The request for a summary was stored, so the next answer is no reply. */
  expectsSummary?: boolean;
  readonly usage: UsageState;
}

export interface Page {
  readonly part: string;
  readonly id: string;
  readonly firstOrdinal: number;
  /** Past its last line that no rewind has undone. */
  endOrdinal: number;
}

export interface Said {
  readonly key: string;
  readonly digest: string;
}

/** `model`: a response item, which the model saw or said. `display`: what the terminal was told to show. */
export type Side = 'model' | 'display';
export type SaidKind = 'prompt' | 'reply' | 'reasoning';

/** A message of which only one side's copy has come so far. */
export interface Unpaired extends Said {
  readonly kind: SaidKind;
  readonly side: Side;
  readonly id?: string;
  /** What a user message was taken for, where only a display copy can tell. */
  readonly guess?: 'typed' | 'injected';
}

/** A tool event that later lines can still add to. */
export interface Call {
  readonly key: string;
  /** The calls that one script makes all have the script's id. */
  readonly id: string;
  readonly role: 'shell' | 'edit' | 'poll' | 'spawn' | 'mcp' | 'script' | 'other';
  readonly inScript?: boolean;
  /** Of a shell call's command, where that is known. */
  readonly digest?: string;
  /** The background process that it started, or that it polls. */
  process?: string;
  /** Its output has come. */
  answered?: boolean;
  /** A scripted call that may not have ended when the script's output came. */
  running?: boolean;
  /** Its `item_completed` line has come. */
  itemised?: boolean;
}

export interface OpenCompaction {
  readonly key: string;
  /** Its `compacted` line has come. */
  readonly recorded: boolean;
}

export interface KnownRequest {
  readonly key: string;
  readonly tokens: Tokens;
  readonly at: number | null;
  readonly model: string | null;
  readonly copied: boolean;
  readonly scope?: 'side';
}

export interface UsageState {
  latest?: KnownRequest;
  /** This turn has `token_usage_record` lines, so its `token_count` lines only repeat them. */
  turnHasRecords?: boolean;
  /** The latest record is not yet in the running total. */
  uncounted?: boolean;
  /** A fork or a rewind has just happened, and a count before the next answer is one from before it. */
  carriedOver?: boolean;
  total?: Tokens;
  totalIncludesCopies?: boolean;
  knownDifference?: string;
  contextWindow?: number;
  /** The size of the context at the latest request or compaction. */
  context?: number;
  /** Codex's own estimate of a context that no request has measured yet. */
  estimate?: number;
  limitResetsAt?: number;
  limited?: boolean;
}

export function startState(hints: Readonly<Record<string, string>>): State {
  return {
    thread: hints.thread ?? '',
    opened: false,
    chain: '',
    pages: [],
    prompts: [],
    unpaired: [],
    calls: [],
    usage: {},
  };
}

/** Keeps the state small however long the thread runs. */
export function pushBounded<Item>(list: Item[], item: Item, limit: number): void {
  if (list.push(item) > limit) list.shift();
}
