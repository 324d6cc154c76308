import type { Digest } from '../../shared/checkpoints.ts';
import type { KnownSecrets } from '../analysis/redaction/known-secrets.ts';
import { type Database, sql } from '../stores/sqlite.ts';

export interface CheckpointRow {
  /** The session's, when `digest` was made. */
  readonly revision: number;
  readonly basis: string;
  readonly digest: Digest;
  readonly foldedTo: number;
  /** Of the events before `foldedTo`. */
  readonly folded: Digest | null;
  /** All that the history has shown so far. No digest holds them, since handoffs copy those out of the index. */
  readonly secrets: KnownSecrets;
}

export function readCheckpointRow(db: Database, session: number): CheckpointRow | undefined {
  type Stored = {
    revision: number;
    basis: string;
    digest: string;
    foldedTo: number;
    folded: string | null;
    secrets: string;
  };
  const row = sql<Stored>(
    db,
    'SELECT revision, basis, digest, folded_to AS foldedTo, folded, secrets FROM checkpoints WHERE session = ?',
  ).get(session);
  if (!row) return undefined;
  const secrets: KnownSecrets = new Map(JSON.parse(row.secrets));
  return { ...row, digest: JSON.parse(row.digest), folded: JSON.parse(row.folded ?? 'null'), secrets };
}

/** Writes nothing where the session has meanwhile been decoded afresh. */
export function writeCheckpointRow(db: Database, session: number, row: CheckpointRow): void {
  const { revision, basis, digest, foldedTo, folded, secrets } = row;
  const values = [
    revision,
    basis,
    JSON.stringify(digest),
    foldedTo,
    folded && JSON.stringify(folded),
    JSON.stringify([...secrets]),
  ];
  sql(db, 'REPLACE INTO checkpoints SELECT n, ?, ?, ?, ?, ?, ? FROM sessions WHERE n = ?').run(values, session);
}

/** As it was last made, which can be behind the transcript. */
export function savedDigest(db: Database, sessionId: string): Digest | undefined {
  const query = 'SELECT digest FROM checkpoints JOIN sessions ON n = session WHERE id = ? AND listed';
  const row = sql<{ digest: string }>(db, query).get(sessionId);
  return row && JSON.parse(row.digest);
}

export interface SavedSecrets {
  readonly known: KnownSecrets;
  /** The session's latest activity when they were gathered. */
  readonly asOf: number | null;
}

export function savedSecrets(db: Database, sessionId: string): SavedSecrets | undefined {
  const query = `SELECT secrets, digest ->> '$.checkpoint.activeAt' AS asOf
    FROM checkpoints JOIN sessions ON n = session WHERE id = ? AND listed`;
  const row = sql<{ secrets: string; asOf: number | null }>(db, query).get(sessionId);
  return row && { known: new Map(JSON.parse(row.secrets)), asOf: row.asOf };
}

/** Whether a rewind has undone something that was folded. */
export function isFoldUndone(db: Database, session: number, { foldedTo, revision }: CheckpointRow): boolean {
  // A rewind undoes all from some event to the end, so the last folded event tells.
  const query = 'SELECT 1 FROM events WHERE session = ? AND seq = ? AND abandoned AND revision > ?';
  return sql(db, query).get(session, foldedTo - 1, revision) !== undefined;
}
