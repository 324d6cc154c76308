import type { Activity, Digest, HandoffCause, WorkStatus } from '../../shared/checkpoints.ts';
import type { HandoffSettings } from '../../shared/handoff-at.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { isForgotten } from './forgotten.ts';

/** A checkpoint saved for the next session in a worktree. It needs nothing of the index. */
export interface Handoff {
  readonly sessionId: string;
  readonly harness: string;
  readonly title: string;
  readonly worktree: string;
  readonly cause: HandoffCause;
  readonly savedAt: number;
  /** The session's latest activity when it was saved. */
  readonly asOf: number;
  /** With its size then, to see whether the session has gone on. */
  readonly transcript: string | null;
  readonly transcriptBytes: number | null;
  readonly note: string | null;
  readonly takenBy: string | null;
  readonly digest: Digest;
}

type Row = Omit<Handoff, 'digest'> & { readonly digest: string };

const HOUR_MS = 3_600_000;
const SELECT = `SELECT session_id AS sessionId, harness, title, worktree, cause, saved_at AS savedAt, as_of AS asOf,
  transcript, transcript_bytes AS transcriptBytes, note, taken_by AS takenBy, digest FROM handoffs`;

function handoffOf(row: Row): Handoff {
  return { ...row, digest: JSON.parse(row.digest) };
}

export function findHandoff(state: Database, sessionId: string): Handoff | undefined {
  const row = sql<Row>(state, `${SELECT} WHERE session_id = ?`).get(sessionId);
  return row && handoffOf(row);
}

export function oldestHandoffTime({ handoffMaxAgeHours }: HandoffSettings, now: number): number {
  return now - handoffMaxAgeHours * HOUR_MS;
}

/** Newest first. */
export function untakenHandoffs(state: Database, worktree: string, since: number): Handoff[] {
  const query = `${SELECT} WHERE worktree = ? AND saved_at >= ? AND taken_by IS NULL ORDER BY saved_at DESC`;
  return sql<Row>(state, query).all(worktree, since).map(handoffOf);
}

/** After a stop the agent still says goodbye, so only a new prompt counts. A compaction falls in the middle of work. */
export function hasGoneOn({ cause, asOf }: Handoff, { promptedAt, activeAt }: Activity): boolean {
  return ((cause === 'pre-compact' ? activeAt : promptedAt) ?? 0) > asOf;
}

/** Returns false where nothing was saved: the session is forgotten, or another has taken this very work. */
export function saveHandoff(state: Database, handoff: Omit<Handoff, 'takenBy'>): boolean {
  const { sessionId, digest, cause } = handoff;
  return state
    .transaction(() => {
      const earlier = findHandoff(state, sessionId);
      const isSameWork = earlier !== undefined && (digest.checkpoint.promptedAt ?? 0) <= earlier.asOf;
      const isTaken = isSameWork && earlier.takenBy !== null && earlier.takenBy !== sessionId;
      if (isForgotten(state, sessionId) || (isTaken && cause !== 'user')) return false;
      sql(
        state,
        `REPLACE INTO handoffs VALUES (:sessionId, :harness, :title, :worktree, :cause, :savedAt, :asOf, :transcript,
           :transcriptBytes, :note, NULL, :digest)`,
      ).run({ ...handoff, note: handoff.note ?? (isSameWork ? earlier.note : null), digest: JSON.stringify(digest) });
      writeStatus(state, sessionId, 'open', handoff.savedAt);
      return true;
    })
    .immediate();
}

/** Puts a fuller digest in the place of the one that a hook had time for, unless the handoff was saved again. */
export function completeHandoff(state: Database, { sessionId, savedAt }: Handoff, title: string, digest: Digest): void {
  const query = 'UPDATE handoffs SET title = ?, digest = ? WHERE session_id = ? AND saved_at = ?';
  sql(state, query).run(title, JSON.stringify(digest), sessionId, savedAt);
}

/** Of several takers, exactly one gets true. Work stays open when its own session takes it, after a compaction. */
export function takeHandoff(state: Database, sessionId: string, taker: string, now: number): boolean {
  return state
    .transaction(() => {
      const query = 'UPDATE handoffs SET taken_by = ? WHERE session_id = ? AND taken_by IS NULL';
      const isTaken = sql(state, query).run(taker, sessionId).changes === 1;
      if (isTaken && taker !== sessionId) writeStatus(state, sessionId, 'picked_up', now);
      return isTaken;
    })
    .immediate();
}

/** The user's word. Work that is no longer open has no handoff waiting, and work that is open again can have. */
export function setStatus(state: Database, sessionId: string, status: WorkStatus, now: number): void {
  state
    .transaction(() => {
      writeStatus(state, sessionId, status, now);
      const change = status === 'open' ? 'UPDATE handoffs SET taken_by = NULL WHERE' : `${WITHDRAW} AND`;
      sql(state, `${change} session_id = ?`).run(sessionId);
    })
    .immediate();
}

const WITHDRAW = 'DELETE FROM handoffs WHERE taken_by IS NULL';

export function withdrawHandoff(state: Database, sessionId: string): void {
  sql(state, `${WITHDRAW} AND session_id = ?`).run(sessionId);
}

function writeStatus(state: Database, sessionId: string, status: WorkStatus, now: number): void {
  sql(state, 'REPLACE INTO work_statuses VALUES (?, ?, ?)').run(sessionId, status, now);
}
