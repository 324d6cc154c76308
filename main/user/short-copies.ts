import { type Database, sql } from '../stores/sqlite.ts';

/** A copy in the archive that lacks some of what a session was seen to have. */
export interface ShortCopy {
  readonly sessionId: string;
  /** The copy's `sourceStamp`, so that this says nothing of a later copy. */
  readonly stamp: string;
  readonly copiedAt: number;
  /** The last activity that was seen. */
  readonly seenUntil: number | null;
}

export function saveShortCopy(state: Database, copy: ShortCopy): void {
  sql(
    state,
    `INSERT INTO short_copies VALUES (:sessionId, :stamp, :copiedAt, :seenUntil)
     ON CONFLICT DO UPDATE SET seen_until = :seenUntil WHERE :seenUntil > ifnull(seen_until, 0)`,
  ).run(copy);
}

export function shortCopiesWith(state: Database, stamp: string): ShortCopy[] {
  return sql<ShortCopy>(
    state,
    'SELECT session_id AS sessionId, stamp, copied_at AS copiedAt, seen_until AS seenUntil FROM short_copies WHERE stamp = ?',
  ).all(stamp);
}
