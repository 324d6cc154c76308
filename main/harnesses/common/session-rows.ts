import type { JsonObject } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';

/** One session's share of a table. The names are ours, never a store's. */
export interface TableShare {
  readonly table: string;
  /** The only columns that are read, as far as the table has them. */
  readonly columns: readonly string[];
  /** The column that holds the session's id. Absent where the database is the session's own. */
  readonly owner?: string;
}

const PAGE_ROWS = 400;

/** Rows in the order of insertion, a page at a time. The database is closed whenever the caller runs. */
export function* sessionRows(path: string, share: TableShare, sessionId: string): Generator<JsonObject> {
  const { table, columns, owner } = share;
  for (let after = Number.MIN_SAFE_INTEGER; ; ) {
    const page = readForeignDatabase(path, (db) => {
      const present = columnsOf(db, table);
      const selected = columns.filter((name) => present.has(name)).map((name) => `"${name}"`);
      if (selected.length === 0 || (owner && !present.has(owner))) return [];
      const query = `SELECT rowid AS position_, ${selected.join(', ')} FROM "${table}"
        WHERE ${owner ? `"${owner}" = :sessionId AND` : ''} rowid > :after ORDER BY rowid LIMIT ${PAGE_ROWS}`;
      return db.prepare<object, { position_: number }>(query).all({ sessionId, after });
    });
    for (const { position_, ...row } of page) {
      after = position_;
      yield row;
    }
    if (page.length < PAGE_ROWS) return;
  }
}
