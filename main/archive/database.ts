import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../stores/sqlite.ts';
import { openOrReplace } from '../user/open-or-replace.ts';
import { formatVersion, openVersioned } from '../user/own-database.ts';

/** docs/archive.md describes this format. A change to it is a further migration, never an edit. */
const VERSION_1 = `
CREATE TABLE identity (id TEXT NOT NULL);
INSERT INTO identity VALUES (hex(randomblob(8)));
CREATE TABLE versions (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  state TEXT NOT NULL CHECK (state IN ('draft', 'current', 'earlier')),
  family TEXT NOT NULL,
  key TEXT NOT NULL,
  harness TEXT NOT NULL,
  path TEXT NOT NULL,
  stamp TEXT NOT NULL,
  kept_at INTEGER NOT NULL,
  lost_sessions TEXT,
  cursors TEXT NOT NULL DEFAULT '[]',
  source TEXT NOT NULL
);
CREATE INDEX versions_by_source ON versions (family, key, state, harness, path, stamp);
CREATE UNIQUE INDEX one_current_version ON versions (family, key) WHERE state = 'current';
CREATE TABLE chunks (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  sha256 BLOB NOT NULL UNIQUE,
  zstd BLOB NOT NULL
);
CREATE TABLE pieces (
  version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  part TEXT NOT NULL,
  start INTEGER NOT NULL,
  length INTEGER NOT NULL,
  chunk INTEGER NOT NULL REFERENCES chunks,
  PRIMARY KEY (version, part, start)
) WITHOUT ROWID;
CREATE INDEX pieces_by_chunk ON pieces (chunk);
`;

/** Nearly all of the file is chunks, which go to the log a page and two system calls at a time. */
const PAGE_BYTES = 8192;

export function archivePath(dataDir: string): string {
  return join(dataDir, 'archive.db');
}

/** A damaged archive gets another name, and is never deleted: much of it can still be got out. */
export function setArchiveAside(dataDir: string): void {
  const path = archivePath(dataDir);
  const aside = `${path}.damaged-${Date.now()}`;
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
}

export function damagedArchives(dataDir: string): string[] {
  return readdirSync(dataDir)
    .filter((name) => /^archive\.db\.damaged-\d+$/.test(name))
    .map((name) => join(dataDir, name));
}

export function openArchive(dataDir: string): Database {
  const path = archivePath(dataDir);
  const open = (): Database => {
    const db = openVersioned(path, [VERSION_1], PAGE_BYTES);
    try {
      db.pragma('foreign_keys = ON');
      db.pragma('secure_delete = ON');
      // The harness may delete its file the moment that we have said we have a copy.
      db.pragma('synchronous = FULL');
      db.prepare('SELECT max(n) FROM versions').get();
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  };
  return openOrReplace(dataDir, open, setArchiveAside);
}

/** Waits for the disk once, after all that `work` commits, and not for each commit. Only then is a copy sure to last. */
export async function withOneSync(db: Database, work: () => Promise<void>): Promise<void> {
  db.pragma('synchronous = NORMAL');
  try {
    await work();
  } finally {
    db.pragma('synchronous = FULL');
  }
  // It changes nothing, but it writes a page, and that commit syncs the whole log.
  db.transaction(() => db.pragma(`user_version = ${formatVersion(db)}`)).immediate();
}

/** The bytes in use. Free pages are used again before the file grows. */
export function archiveBytes(db: Database): number {
  const pragma = (name: string): number => Number(db.pragma(name, { simple: true }));
  return (pragma('page_count') - pragma('freelist_count')) * pragma('page_size');
}

/** Differs from one archive to the next, as after one was deleted. */
export function archiveIdentity(db: Database): unknown {
  return db.prepare('SELECT id FROM identity').pluck().get();
}
