import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { type Database, openDatabase } from '../stores/sqlite.ts';
import { ensurePrivateFile } from './data-folder.ts';

const BUSY_WAIT_MS = 60_000;

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');
}

export function formatVersion(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

/** Opens one of our databases, private to the user, and closes it again if `prepare` throws. */
export function openOwnDatabase(path: string, prepare: (db: Database) => void): Database {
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

/** SQLite does not wait when two processes switch a new file to WAL at once, so the loser tries again. */
export function enableWal(db: Database): void {
  for (let attempt = 1; ; attempt++) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!codeOf(error)?.startsWith('SQLITE_BUSY') || attempt === 200) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

/** Opens a database of the user's data. Step `n` of `migrations` leads from format version `n` to `n + 1`. */
export function openVersioned(path: string, migrations: readonly string[]): Database {
  try {
    return openOwnDatabase(path, (db) => {
      if (formatVersion(db) > migrations.length) {
        throw new UserError(`${path} was written by a newer Carryover and is left as it is. Upgrade to open it.`);
      }
      enableWal(db);
      if (formatVersion(db) === migrations.length) return;
      db.transaction(() => {
        for (const step of migrations.slice(formatVersion(db))) db.exec(step);
        db.pragma(`user_version = ${migrations.length}`);
      }).immediate();
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot open ${path}: ${messageOf(error)}.`, { cause: error });
  }
}
