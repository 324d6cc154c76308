import type { Digest } from '../../shared/checkpoints.ts';
import { type Database, sql } from '../stores/sqlite.ts';

export interface CheckpointRow {
  /** The session's, when `digest` was made. */
  readonly revision: number;
  readonly basis: string;
  readonly digest: Digest;
  readonly foldedTo: number;
  /** Of the events before `foldedTo`. */
  readonly folded: Digest | null;
}

export function readCheckpointRow(db: Database, session: number): CheckpointRow | undefined {
  const row = sql<{ revision: number; basis: string; digest: string; foldedTo: number; folded: string | null }>(
    db,
    'SELECT revision, basis, digest, folded_to AS foldedTo, folded FROM checkpoints WHERE session = ?',
  ).get(session);
  return row && { ...row, digest: JSON.parse(row.digest), folded: JSON.parse(row.folded ?? 'null') };
}

/** Writes nothing where the session has meanwhile been decoded afresh. */
export function writeCheckpointRow(db: Database, session: number, row: CheckpointRow): void {
  const { revision, basis, digest, foldedTo, folded } = row;
  const values = [revision, basis, JSON.stringify(digest), foldedTo, folded && JSON.stringify(folded)];
  sql(db, 'REPLACE INTO checkpoints SELECT n, ?, ?, ?, ?, ? FROM sessions WHERE n = ?').run(values, session);
}

/** As it was last made, which can be behind the transcript. */
export function savedDigest(db: Database, sessionId: string): Digest | undefined {
  const query = 'SELECT digest FROM checkpoints JOIN sessions ON n = session WHERE id = ? AND listed';
  const row = sql<{ digest: string }>(db, query).get(sessionId);
  return row && JSON.parse(row.digest);
}

/** Whether a rewind has undone something that was folded. */
export function isFoldUndone(db: Database, session: number, { foldedTo, revision }: CheckpointRow): boolean {
  // A rewind undoes all from some event to the end, so the last folded event tells.
  const query = 'SELECT 1 FROM events WHERE session = ? AND seq = ? AND abandoned AND revision > ?';
  return sql(db, query).get(session, foldedTo - 1, revision) !== undefined;
}
