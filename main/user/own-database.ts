import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, UserError } from '../../shared/errors.ts';
import { causeOfWriteFailure } from '../stores/failures.ts';
import { type Database, openDatabase } from '../stores/sqlite.ts';
import { ensurePrivateFile } from './data-folder.ts';
import { inTurnToMend } from './mending-turns.ts';

const BUSY_WAIT_MS = 60_000;
const RETRY_MS = 3;

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');
}

/** SQLite's own code for a file that was deleted or renamed while it was open. */
export const REPLACED = 'SQLITE_READONLY_DBMOVED';

export function isBusy(error: unknown): boolean {
  return /^SQLITE_BUSY(_RECOVERY)?$/.test(codeOf(error) ?? '');
}

export function formatVersion(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

/** A process that still has a deleted database open keeps its log alive, and a new file could not be read beside that. */
function clearOrphanedLog(path: string): void {
  if (existsSync(path) || !existsSync(`${path}-shm`)) return;
  inTurnToMend(dirname(path), () => {
    if (!existsSync(path)) for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
  });
}

/** Opens one of our databases, private to the user, and closes it again if `prepare` throws. */
export function openOwnDatabase(path: string, prepare: (db: Database) => void): Database {
  clearOrphanedLog(path);
  ensurePrivateFile(path);
  const db = openDatabase(path, { timeout: BUSY_WAIT_MS });
  try {
    prepare(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Does `work` as soon as the lock that it needs is free. SQLite's own waiting sleeps for up to 100 ms at a time. */
export function onceUnlocked(db: Database, work: () => void, waitMs = BUSY_WAIT_MS): void {
  const deadline = process.uptime() + waitMs / 1000;
  db.pragma('busy_timeout = 0');
  try {
    for (;;) {
      try {
        work();
        return;
      } catch (error) {
        if (!isBusy(error) || process.uptime() > deadline) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      }
    }
  } finally {
    db.pragma(`busy_timeout = ${BUSY_WAIT_MS}`);
  }
}

/** `pageBytes` takes effect only in a new file. */
export function enableWal(db: Database, pageBytes: number): void {
  db.pragma(`page_size = ${pageBytes}`);
  // SQLite does not wait at all when two processes switch a new file to WAL at once.
  onceUnlocked(db, () => db.pragma('journal_mode = WAL'));
}

/** Opens a database of the user's data. Step `n` of `migrations` leads from format version `n` to `n + 1`. */
export function openVersioned(path: string, migrations: readonly string[], pageBytes = 4096): Database {
  try {
    return openOwnDatabase(path, (db) => {
      if (formatVersion(db) > migrations.length) {
        throw new UserError(`${path} was written by a newer Carryover and is left as it is. Upgrade to open it.`);
      }
      enableWal(db, pageBytes);
      if (formatVersion(db) === migrations.length) return;
      db.transaction(() => {
        for (const step of migrations.slice(formatVersion(db))) db.exec(step);
        db.pragma(`user_version = ${migrations.length}`);
      }).immediate();
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot open ${path}: ${causeOfWriteFailure(error)}.`, { cause: error });
  }
}
