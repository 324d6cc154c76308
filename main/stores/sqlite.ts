import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';

export type Database = BetterSqlite3.Database;

const require = createRequire(import.meta.url);

/** Version 13 needs Node-API 10 and crashes on Node 20, which gets version 12 under an alias. */
export function openDatabase(path: string, options?: BetterSqlite3.Options): Database {
  const driver = Number(process.versions.napi) < 10 ? 'better-sqlite3-node20' : 'better-sqlite3';
  const Driver: typeof BetterSqlite3 = require(driver);
  return new Driver(path, options);
}

const statements = new WeakMap<Database, Map<string, BetterSqlite3.Statement>>();

/** Prepares a statement once per connection. */
export function sql<Result = unknown>(db: Database, text: string): BetterSqlite3.Statement<unknown[], Result> {
  let prepared = statements.get(db);
  if (!prepared) {
    prepared = new Map();
    statements.set(db, prepared);
  }
  let statement = prepared.get(text);
  if (!statement) {
    statement = db.prepare(text);
    prepared.set(text, statement);
  }
  return statement as BetterSqlite3.Statement<unknown[], Result>;
}
