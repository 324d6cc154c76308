import type { Cursor } from '../stores/cursor.ts';
import type { Source } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';

/** Enough to tell whether a version is needed, without reading its manifest. */
export interface VersionHead {
  readonly n: number;
  readonly state: 'current' | 'earlier';
  readonly key: string;
  readonly harness: string;
  readonly path: string;
  /** `sourceStamp` of its source. */
  readonly stamp: string;
}

/** A source as it stood at one time. */
export interface Version extends VersionHead {
  readonly source: Source;
  readonly keptAt: number;
  readonly cursors: ReadonlyMap<string, Cursor>;
  /** For an earlier version: the keys of the sessions that lost events or requests to the next. */
  readonly lostSessions: readonly string[];
}

/** Longer than any copy takes, so that another process's draft is not taken from under it. */
const DRAFT_LIFE_MS = 6 * 3_600_000;
const HEAD = 'n, state, key, harness, path, stamp';

export function versionHeads(db: Database, family: string): VersionHead[] {
  return sql<VersionHead>(db, `SELECT ${HEAD} FROM versions WHERE family = ? AND state != 'draft'`).all(family);
}

/** Oldest first. */
export function versionsOf(db: Database, family: string, key: string): VersionHead[] {
  const query = `SELECT ${HEAD} FROM versions WHERE family = ? AND key = ? AND state != 'draft' ORDER BY n`;
  return sql<VersionHead>(db, query).all(family, key);
}

export function currentVersion(db: Database, family: string, key: string): VersionHead | undefined {
  return versionsOf(db, family, key).find(({ state }) => state === 'current');
}

/** Of these sources, the positions of those that have a current version. */
export function withCurrentVersion(db: Database, sources: readonly { family: string; key: string }[]): Set<number> {
  const query = `SELECT asked.key FROM json_each(?) AS asked CROSS JOIN versions
    ON family = asked.value ->> 0 AND versions.key = asked.value ->> 1 AND state = 'current'`;
  const pairs = sources.map(({ family, key }) => [family, key]);
  return new Set(sql<number>(db, query).pluck().all(JSON.stringify(pairs)));
}

export function hasAnyVersion(db: Database): boolean {
  return sql(db, `SELECT 1 FROM versions WHERE state != 'draft'`).get() !== undefined;
}

export function readVersion(db: Database, n: number): Version | undefined {
  const row = sql<VersionHead & { keptAt: number; source: string; cursors: string; lost: string | null }>(
    db,
    `SELECT ${HEAD}, kept_at AS keptAt, source, cursors, lost_sessions AS lost FROM versions WHERE n = ?`,
  ).get(n);
  if (!row) return undefined;
  const { source, cursors, lost, ...head } = row;
  return {
    ...head,
    source: JSON.parse(source),
    cursors: new Map(JSON.parse(cursors)),
    lostSessions: JSON.parse(lost ?? '[]'),
  };
}

/** For each session that an earlier version holds more of, the next version that does, if there is one. */
export function nextVersions(db: Database, family: string, version: Version): Map<string, number | undefined> {
  const next = sql<number>(
    db,
    `SELECT n FROM versions WHERE family = ? AND key = ? AND state = 'earlier' AND n > ?
       AND EXISTS (SELECT 1 FROM json_each(lost_sessions) WHERE value = ?) ORDER BY n LIMIT 1`,
  ).pluck();
  return new Map(version.lostSessions.map((session) => [session, next.get(family, version.key, version.n, session)]));
}

/** Removes a version, and the chunks that no other uses. */
export function dropVersion(db: Database, n: number): void {
  db.transaction(() => {
    const chunks = sql<{ chunk: number }>(db, 'DELETE FROM pieces WHERE version = ? RETURNING chunk').all(n);
    sql(db, 'DELETE FROM versions WHERE n = ?').run(n);
    const drop = sql(
      db,
      'DELETE FROM chunks WHERE n = :chunk AND NOT EXISTS (SELECT 1 FROM pieces WHERE chunk = :chunk)',
    );
    for (const chunk of chunks) drop.run(chunk);
  }).immediate();
}

/** Every version of a source, drafts too. */
export function dropSource(db: Database, family: string, key: string): void {
  const versions = sql<{ n: number }>(db, 'SELECT n FROM versions WHERE family = ? AND key = ?').all(family, key);
  for (const { n } of versions) dropVersion(db, n);
}

/** A version that another has taken over from stays only for the sessions that lost something. */
export function retireVersion(db: Database, n: number, lostSessions: readonly string[]): void {
  if (lostSessions.length === 0) dropVersion(db, n);
  else
    sql(db, `UPDATE versions SET state = 'earlier', lost_sessions = ? WHERE n = ?`).run(
      JSON.stringify(lostSessions),
      n,
    );
}

/** What killed processes left. */
export function dropStaleDrafts(db: Database, now: number): void {
  const stale = sql<{ n: number }>(db, `SELECT n FROM versions WHERE state = 'draft' AND kept_at < ?`);
  for (const { n } of stale.all(now - DRAFT_LIFE_MS)) dropVersion(db, n);
}
