import type { Continuation, Session } from './sessions.ts';
import type { Cost, Tokens } from './usage.ts';

export interface ListedSession extends Session {
  /** How far below the row that it is listed under; 0 for that row itself. */
  readonly depth: number;
  /** The latest activity of the session or a child, in epoch milliseconds. */
  readonly activeAt: number | null;
  readonly subagents: number;
  /** Forks and continuations. */
  readonly forks: number;
  /** Of those, the continuations. */
  readonly continuations: number;
  /** Copies from before a rewrite. */
  readonly versions: number;
  /** The rules that its compactions dropped or altered. Only where it was compacted and has been analysed. */
  readonly lostRules?: number;
  readonly withSubagents: { readonly usage: Tokens | null; readonly cost: Cost };
}

/** Enough of a row to lay the list out. */
export interface OutlineEntry {
  readonly id: string;
  /** In epoch milliseconds: its start where the list is in that order, and otherwise its `activeAt`. */
  readonly time: number | null;
}

export interface SessionPage {
  readonly total: number;
  readonly rows: readonly ListedSession[];
  /** Where it was asked for: the list from its top, as it stood when `rows` were read. */
  readonly outline?: readonly OutlineEntry[];
}

export type RelayLink = Pick<Session, 'id' | 'title' | 'harness'>;

export interface SessionDetail extends ListedSession {
  /** The parent first. */
  readonly ancestors: readonly { readonly id: string; readonly title: string }[];
  /** The sessions in which it went on after a compaction. */
  readonly continuedIn: readonly Continuation[];
  /** The file or database that holds it. */
  readonly path: string;
  readonly problems: number;
  readonly resume: ResumeLine;
  /** The session whose baton it received, where that is still listed, and those that received its own. */
  readonly relay: { readonly from: RelayLink | null; readonly to: readonly RelayLink[] };
}

/** `line` is quoted for this system's usual shell. */
export type ResumeLine = { readonly line: string; readonly note?: string } | { readonly unavailable: string };
