import { type Database, openDatabase } from './sqlite.ts';

const BUSY_WAIT_MS = 2000;

/**
 * One short read of a harness's database: read-only, through its WAL, in one snapshot, and closed before it returns.
 * Fetch rows inside and work on them outside. In WAL mode a reader never blocks the harness.
 */
export function readForeignDatabase<Value>(path: string, read: (db: Database) => Value): Value {
  const db = openDatabase(path, { readonly: true, fileMustExist: true, timeout: BUSY_WAIT_MS });
  try {
    // The file is untrusted: its views and triggers may not call functions with side effects.
    db.pragma('trusted_schema = OFF');
    return db.transaction(read).deferred(db);
  } finally {
    db.close();
  }
}

/** Empty where there is no such table. Harnesses add columns without notice, so ask before selecting. */
export function columnsOf(db: Database, table: string): Set<string> {
  return new Set(db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table));
}
