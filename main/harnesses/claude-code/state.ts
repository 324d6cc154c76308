/** What the decoder remembers between records. It is saved as JSON, so nothing here may grow with each line. */
import type { Todo } from '../../../shared/events.ts';
import type { JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Tokens } from '../../../shared/usage.ts';
import type { Output, SessionOutput } from '../decoder.ts';

/** One conversation of a source: the main one or a subagent's. */
export interface Thread {
  readonly key: string;
  readonly isSubagent: boolean;
  readonly agentId?: string;
  /** It has been made known as a session. A file of nothing but bookkeeping never is. */
  opened: boolean;
  /** A request that only primes the cache, which release 2.0 wrote down as a subagent. */
  warmup?: boolean;
  /** Each fact as last told, so that a line which repeats it costs nothing. */
  readonly told: { cwd?: string; branch?: string; version?: string; rateLimited?: boolean; desktop?: boolean };
  /** The latest events with text, for the copies that only their text can tie. */
  readonly said: { readonly print: number; readonly key: string; readonly typed: boolean }[];
  /** The latest calls. A compaction names what it keeps by line, and a call's key is not its line's. */
  readonly calls: (readonly [uuid: string, key: string])[];
  /** Copies that were written before their event, under a call's id or a text's fingerprint. */
  early: { readonly of: string | number; readonly kind: string; readonly ref: RecordRef }[];
  readonly tasks: Record<string, Todo>;
  /** The compaction whose summary is still to come. */
  boundary?: string;
}

/** Claude Code's own count of a session's usage since `startTime`, as last written. */
export interface Counter {
  readonly startTime: number;
  readonly models: (readonly [model: string, tokens: Tokens, cacheWrite1h: number])[];
  readonly costUsd?: number;
  readonly ref: RecordRef;
  /** The latest time in the transcript when it was written. */
  readonly writtenAfter: number;
  /** When the session went on after it. What was requested from then on is not in it. */
  until?: number;
}

export interface Fork {
  readonly parent: string;
  /** The time of the latest line that is marked as copied. */
  readonly copiedUntil: number;
  /** Copied lines have been read, and none of the fork's own since. */
  copying: boolean;
  /** The parent paid for subagents or summaries whose records were not copied. */
  lacksRequests: boolean;
}

export interface Delegation {
  /** The key of the session that made the call. */
  readonly caller: string;
  /** No child has been linked to it yet. */
  open: boolean;
}

export interface State {
  sessionId?: string;
  /** Stands in for the id where neither the file's name nor its lines give one. */
  readonly name: string;
  main?: Thread;
  /** By `agent-<id>`, or by `inline-<uuid of its first line>` for one without an id. */
  readonly subagents: Record<string, Thread>;
  /** The latest subagent lines of the main file, each with its name in `subagents`. */
  readonly sidechain: (readonly [uuid: string, name: string])[];
  /** By call id. */
  readonly delegations: Record<string, Delegation>;
  /** Links that wait for their call or for their subagent's first line, by its name in `subagents`. */
  readonly metas: Record<string, { readonly callId?: string; readonly description?: string }>;
  /** By the name of an oversized output's file: its call and its part, whichever of them have been met. */
  readonly outputs: Record<string, { readonly call?: readonly [session: string, key: string]; readonly part?: string }>;
  /** The live prompt under each parent line. A second one under the same parent is a rewind. */
  readonly turns: Record<string, string>;
  /** Typed input that `history.jsonl` has not stated yet, and the reverse. */
  readonly unlisted: (readonly [print: number, at: number, key: string])[];
  readonly listed: (readonly [print: number, at: number, ref: RecordRef])[];
  readonly titles: { app?: string; custom?: string; customFile?: string; generated?: string };
  projectPath?: string;
  firstTime?: number;
  latestTime: number;
  fork?: Fork;
  hasCompacted?: boolean;
  readonly counters: Counter[];
  /** A counter, or a request that one covers, has come since side usage was last worked out. */
  countersStale?: boolean;
  /** The model of the summary request whose answer is to come. */
  sideModel?: string;
  /** No line so far suggests that anything was said. Undefined before the first line. */
  onlyBookkeeping?: boolean;
}

/** A transcript line with what is needed to decode it. */
export interface Line {
  readonly value: JsonObject;
  readonly ref: RecordRef;
  readonly at: number | null;
  /** Its uuid, which a fork keeps. */
  readonly key: string;
  readonly state: State;
  readonly thread: Thread;
  readonly session: SessionOutput;
  readonly out: Output;
}

export function startState(hints: Readonly<Record<string, string>>): State {
  return {
    sessionId: hints.sessionId,
    name: hints.name ?? 'unnamed',
    subagents: {},
    sidechain: [],
    delegations: {},
    metas: {},
    outputs: {},
    turns: {},
    unlisted: [],
    listed: [],
    titles: {},
    latestTime: 0,
    counters: [],
  };
}

export function newThread(identity: Pick<Thread, 'key' | 'isSubagent' | 'agentId'>): Thread {
  return { ...identity, opened: false, told: {}, said: [], calls: [], early: [], tasks: {} };
}

export function pushRecent<Item>(list: Item[], item: Item, limit: number): void {
  if (list.push(item) > limit) list.shift();
}
