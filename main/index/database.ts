import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { type Database, openDatabase, sql } from '../stores/sqlite.ts';
import { openOrReplace } from '../user/open-or-replace.ts';
import { enableWal, formatVersion, isBusy, isCorruption, onceUnlocked, openOwnDatabase } from '../user/own-database.ts';
import { statePath } from '../user/state.ts';
import { CLOCK, SCHEMA, SCHEMA_VERSION } from './schema.ts';

/** Each checkpoint waits for the disk twice, and by default nearly every batch would end in one. */
const CHECKPOINT_BYTES = 64 * 1024 * 1024;
/** Most of the file is blocks and lists of words, which go to the log a page and two system calls at a time. */
const PAGE_BYTES = 8192;

export function indexPath(dataDir: string): string {
  return join(dataDir, 'index.db');
}

export function deleteIndex(dataDir: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(indexPath(dataDir) + suffix, { force: true });
}

/** A process's `later` connections find another schema only if another release has taken the index over since. */
export type Opening = 'first' | 'later';

/** Opens the cache, with `state.db` attached as `state` for joins. One that is damaged or of another schema is rebuilt. */
export function openIndex(dataDir: string, opening: Opening): Database {
  const open = (): Database =>
    openOwnDatabase(indexPath(dataDir), (db) => {
      enableWal(db, PAGE_BYTES);
      db.pragma('synchronous = NORMAL');
      db.pragma(`wal_autocheckpoint = ${CHECKPOINT_BYTES / PAGE_BYTES}`);
      if (opening === 'later') refuseIfTakenOver(db);
      if (formatVersion(db) !== SCHEMA_VERSION) rebuild(db);
      db.pragma('foreign_keys = ON');
      db.prepare('ATTACH ? AS state').run(statePath(dataDir));
    });
  return openOrReplace(dataDir, open, deleteIndex);
}

/** Reads without ever waiting, writing or rebuilding. Undefined where there is no index that this release can read. */
export function peekAtIndex<Value>(dataDir: string, read: (db: Database) => Value): Value | undefined {
  let db: Database | undefined;
  try {
    db = openDatabase(indexPath(dataDir), { readonly: true, fileMustExist: true, timeout: 50 });
    if (formatVersion(db) !== SCHEMA_VERSION) return undefined;
    db.prepare('ATTACH ? AS state').run(statePath(dataDir));
    return read(db);
  } catch (error) {
    if (isCorruption(error) || /^SQLITE_(CANTOPEN|BUSY)/.test(codeOf(error) ?? '')) return undefined;
    throw error;
  } finally {
    db?.close();
  }
}

function describeTakeOver(db: Database): string {
  return `Another version of Carryover has rebuilt ${db.name}. Start this one again.`;
}

/** What to tell the user, if another release has rebuilt the index since this process first opened it. */
export function takeOverOf(db: Database): string | undefined {
  const version = formatVersion(db);
  return version === 0 || version === SCHEMA_VERSION ? undefined : describeTakeOver(db);
}

export function refuseIfTakenOver(db: Database): void {
  const takeOver = takeOverOf(db);
  if (takeOver) throw new UserError(takeOver);
}

/** In place, since other processes may have the file open. */
function rebuild(db: Database): void {
  db.pragma('foreign_keys = OFF');
  const replaceTables = (): void => {
    if (formatVersion(db) === SCHEMA_VERSION) return;
    const tables = db.prepare<[], { name: string; type: string }>(
      `SELECT name, type FROM pragma_table_list
       WHERE schema = 'main' AND type != 'shadow' AND name NOT LIKE 'sqlite%'`,
    );
    for (const { name, type } of tables.all()) {
      db.exec(`DROP ${type === 'view' ? 'VIEW' : 'TABLE'} "${name.replaceAll('"', '""')}"`);
    }
    db.exec(SCHEMA);
    db.pragma(`user_version = ${SCHEMA_VERSION}`);
  };
  commit(db, replaceTables, 'immediate');
}

/** Rises with every write. */
export function indexRevision(db: Database): number {
  return sql<{ revision: number }>(db, `SELECT revision FROM ${CLOCK}`).get()?.revision ?? 0;
}

export type IndexWrite<Value = void> = (revision: number) => Value;

function nextRevision(db: Database, waitMs?: number): number {
  onceUnlocked(db, () => sql(db, `UPDATE ${CLOCK} SET revision = revision + 1`).run(), waitMs);
  return indexRevision(db);
}

/** SQLite's own messages name no file. */
function commit<Value>(db: Database, work: () => Value, begin: 'deferred' | 'immediate' = 'deferred'): Value {
  try {
    return db.transaction(work)[begin]();
  } catch (error) {
    if (messageOf(error).endsWith(`no such table: ${CLOCK}`)) throw new UserError(describeTakeOver(db));
    const code = codeOf(error);
    if (!/^SQLITE_(FULL|IOERR)/.test(code ?? '')) throw error;
    throw Object.assign(new Error(`Cannot write ${db.name}: ${messageOf(error)}.`, { cause: error }), { code });
  }
}

/** One batch of writes. The lock is taken by the first statement: BEGIN IMMEDIATE would lock `state.db` too. */
export function writeIndex<Value>(db: Database, write: IndexWrite<Value>): Value {
  return commit(db, () => write(nextRevision(db)));
}

/** For what only spares later work, and is not worth waiting for another writer. */
export function writeIndexIfFree(db: Database, write: IndexWrite): void {
  try {
    commit(db, () => write(nextRevision(db, 0)));
  } catch (error) {
    if (!isBusy(error)) throw error;
  }
}

/** As if one after the other, each with a revision of its own, but for the price of one commit. */
export function writeTogether<Value>(db: Database, writes: readonly IndexWrite<Value>[]): Value[] {
  return commit(db, () => writes.map((write) => write(nextRevision(db))));
}

/** Several reads that see one state of the index. */
export function readIndex<Value>(db: Database, read: () => Value): Value {
  return db.transaction(read)();
}
