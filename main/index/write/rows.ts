import { type Database, sql } from '../../stores/sqlite.ts';

/** A statement opens its tables once, which costs more than a row does. */
const ROWS_AT_ONCE = 32;

type RowWriter = (db: Database, rows: readonly unknown[][], common: Readonly<Record<string, unknown>>) => void;

/** SQLite does not give half of a surrogate pair back as it came. */
export function storable(key: string): string {
  return key.toWellFormed();
}

/** Each row takes the place of any with its key. The `common` columns have one value in all the rows of a call. */
export function rowWriter(table: string, columns: string, common: string): RowWriter {
  const marks = `(${columns.replace(/\w+/g, '?')}, ${common.replace(/\w+/g, ':$&')})`;
  const one = `REPLACE INTO ${table} (${columns}, ${common}) VALUES ${marks}`;
  const many = one + `, ${marks}`.repeat(ROWS_AT_ONCE - 1);
  return (db, rows, values) => {
    let at = 0;
    for (; at + ROWS_AT_ONCE <= rows.length; at += ROWS_AT_ONCE) {
      sql(db, many).run(...([] as unknown[]).concat(...rows.slice(at, at + ROWS_AT_ONCE)), values);
    }
    for (const row of rows.slice(at)) sql(db, one).run(...row, values);
  };
}
