import { type Database, sql } from '../../stores/sqlite.ts';

/** A statement opens its tables once, which costs more than a row does. */
const ROWS_AT_ONCE = 32;

type RowWriter = (db: Database, rows: readonly unknown[][], common: Readonly<Record<string, unknown>>) => void;

/** Each row takes the place of any with its key. The `common` columns have one value in all the rows of a call. */
export function rowWriter(table: string, columns: string, common: string): RowWriter {
  const marks = `(${columns.replace(/\w+/g, '?')}, ${common.replace(/\w+/g, ':$&')})`;
  const into = `INTO ${table} (${columns}, ${common}) VALUES ${marks}`;
  const replaceOne = `REPLACE ${into}`;
  // Before a statement that could fail halfway, SQLite copies each page that it changes to a temporary file.
  const addMany = `INSERT OR IGNORE ${into}${`, ${marks}`.repeat(ROWS_AT_ONCE - 1)}`;
  return (db, rows, values) => {
    for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
      const some = rows.slice(at, at + ROWS_AT_ONCE);
      const added = some.length === ROWS_AT_ONCE && sql(db, addMany).run(...([] as unknown[]).concat(...some), values);
      if (!added || added.changes < ROWS_AT_ONCE) for (const row of some) sql(db, replaceOne).run(...row, values);
    }
  };
}
