import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';

export type Database = BetterSqlite3.Database;

const require = createRequire(import.meta.url);

const UNBUILT =
  'SQLite was not compiled for this Node. Use Node 22 or later, or install Carryover again with Python and a C++ compiler present and install scripts allowed.';

/** Version 13 needs Node-API 10 and crashes on Node 20, which gets version 12 under an alias. */
export function openDatabase(path: string, options?: BetterSqlite3.Options): Database {
  const isNode20 = Number(process.versions.napi) < 10;
  try {
    const Driver: typeof BetterSqlite3 = require(isNode20 ? 'better-sqlite3-node20' : 'better-sqlite3');
    return new Driver(path, options);
  } catch (error) {
    throw isNode20 && isUnbuilt(error) ? new UserError(UNBUILT, { cause: error }) : error;
  }
}

/** npm drops an optional package that does not compile, and can be told to compile none. */
function isUnbuilt(error: unknown): boolean {
  return /^(MODULE_NOT_FOUND|ERR_DLOPEN_FAILED)$/.test(codeOf(error) ?? '') || /bindings file/.test(messageOf(error));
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
