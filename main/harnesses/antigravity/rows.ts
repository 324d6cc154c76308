import { lookup } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import { decodeMessage, type Schema } from '../../stores/protobuf.ts';
import type { Row } from '../../stores/source.ts';
import { GENERATION, METADATA, STEP, TRAJECTORY } from './schema.ts';

type Stored = Readonly<Record<string, unknown>> & { readonly place: number };

/** The tables that hold conversation, with the schemas of their columns. `executor_metadata` holds only settings. */
const TABLES: Readonly<Record<string, Readonly<Record<string, Schema>>>> = {
  trajectory_meta: {},
  trajectory_metadata_blob: { data: TRAJECTORY },
  steps: { metadata: METADATA, step_payload: STEP },
  gen_metadata: { data: GENERATION },
  parent_references: {},
  battle_mode_infos: {},
};

const ROWS_PER_READ = 200;

export function* conversationRows(path: string): Generator<Row> {
  const tables = readForeignDatabase(path, (db) => Object.keys(TABLES).filter((name) => columnsOf(db, name).size > 0));
  if (!tables.includes('steps')) throw new Error('it has no table of steps');
  for (const table of tables) {
    const query = `SELECT rowid AS place, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_READ}`;
    for (let after: number | undefined = -1; after !== undefined; ) {
      const from: number = after;
      const page = readForeignDatabase(path, (db) => db.prepare<[number], Stored>(query).all(from));
      for (const { place, ...columns } of page) yield { row: `${table}/${place}`, value: decoded(table, columns) };
      after = page[ROWS_PER_READ - 1]?.place;
    }
  }
}

function decoded(table: string, columns: Readonly<Record<string, unknown>>): unknown {
  const entries = Object.entries(columns).map(([name, value]) => [
    name,
    Buffer.isBuffer(value) ? decodeMessage(value, lookup(TABLES[table] ?? {}, name) ?? {}) : value,
  ]);
  return Object.fromEntries(entries);
}
