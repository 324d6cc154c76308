import type { Cost, StatedTotal, Tokens } from './usage.ts';

/**
 * A continuation is the same conversation under a new id, as after some harnesses' compactions. A version is the
 * archive's copy of its parent from before a rewrite.
 */
export type Relation = 'subagent' | 'fork' | 'continuation' | 'version';

/** What a decoder learns about a session as a whole. */
export interface SessionFacts {
  readonly nativeId?: string;
  /** A title that the harness or the user gave. Without one, the first prompt serves. */
  readonly title?: string;
  readonly cwd?: string;
  /** The folder to group the session under, where the store names one apart from the cwd. */
  readonly projectPath?: string;
  /** Applies to the requests that follow. */
  readonly branch?: string;
  /** Models that neither a reply nor a request names. */
  readonly models?: readonly string[];
  /** The release of the harness. */
  readonly harnessVersion?: string;
  /** Only where the store states a version of its format. */
  readonly formatVersion?: string;
  /** Set when the records show that the session belongs to a relative of the harness that found it. */
  readonly harness?: string;
  /** When this session itself was opened, in epoch milliseconds; for a fork, not the time of its copied history. */
  readonly openedAt?: number;
  /** The time of the last activity, for stores whose events have none. */
  readonly updatedAt?: number;
  readonly parent?: { readonly key: string; readonly relation: Relation };
  /** For an earlier version, whose `parent` is the next: the parent that its own records name. The index sets it. */
  readonly formerParent?: SessionFacts['parent'];
  /**
   * Copied history keeps its event and request keys, so whatever key an ancestor also has is inherited.
   * Without this, the decoder marks copies itself.
   */
  readonly sharesKeys?: boolean;
  /** Equal for sessions that begin with the same history. Finds the parent of a fork that does not name one. */
  readonly lineage?: string;
  /** A subagent that a fork copied. It is placed under the earlier subagent of its lineage, and else under `parent`. */
  readonly isCopy?: boolean;
  /** Read from a poorer record alone, such as a mirror, whose events have neither the keys nor the times of the full one. */
  readonly isSecondHand?: boolean;
  /** The parent's events come before this session's without being copied: all, or those below an ordinal. */
  readonly base?: { readonly beforeOrdinal: number | null };
  /** The model was given all the earlier sessions of the same source, though none of them is its parent. */
  readonly loadsEarlierSessions?: boolean;
  readonly contextWindow?: number;
  /** How full the context is now, where that is stated apart from any request. */
  readonly contextTokens?: number;
  readonly statedTotal?: StatedTotal;
  /** The session stopped on a rate limit. Null once it has gone on. */
  readonly rateLimit?: { readonly resetsAt: number | null } | null;
  /** Our id of the session whose baton this one last received. The index finds it; no decoder need. */
  readonly batonFrom?: string;
  /** What the resume command needs, where that is not the native id. */
  readonly resumeHandle?: string;
}

export interface Session {
  /** Ours: the same after a rebuild of the index, and after the harness moves or compresses the file. */
  readonly id: string;
  readonly harness: string;
  readonly nativeId: string | null;
  readonly parentId: string | null;
  readonly relation: Relation | null;
  readonly title: string;
  readonly cwd: string | null;
  /** The folder of the project; a worktree has that of its main checkout. */
  readonly project: string | null;
  readonly branch: string | null;
  readonly models: readonly string[];
  /** ISO 8601. */
  readonly startedAt: string | null;
  readonly updatedAt: string | null;
  /** Only the archive still has it. */
  readonly sourceGone: boolean;
  /**
   * Only where it is read from a copy that lacks some of what the session was seen to have. The times are ISO 8601.
   * `seenUntil` is the last activity that was seen, and null unless that is later than the copy's.
   */
  readonly copyEndsEarly?: { readonly copiedAt: string; readonly seenUntil: string | null };
  readonly starred: boolean;
  readonly events: number;
  readonly prompts: number;
  readonly compactions: number;
  /** The session's own, without its children's or inherited. Null when it records none. */
  readonly usage: Tokens | null;
  readonly cost: Cost;
  /** Only where it stopped on a rate limit. `resetsAt` is ISO 8601, and null where the store does not say. */
  readonly rateLimit?: { readonly resetsAt: string | null };
  /** Only where it received a baton: the id of the session that gave it, which may be gone. */
  readonly batonFrom?: string;
  /** Changes whenever the session's events do. */
  readonly revision: number;
}

/** A session in which another went on after a compaction. */
export type Continuation = Pick<Session, 'id' | 'title' | 'project' | 'compactions'>;
