import { createHash } from 'node:crypto';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import type { Row, RowsPart } from '../../stores/source.ts';
import { sessionRows, type TableShare } from '../common/session-rows.ts';
import { STORE_DATABASE } from './layout.ts';

const TOKENS = ['input', 'output', 'cache_read', 'cache_write', 'reasoning'].map((name) => `${name}_tokens`);
const TURNS = {
  table: 'turns',
  owner: 'session_id',
  columns: ['id', 'turn_index', 'user_message', 'assistant_response', 'timestamp'],
} satisfies TableShare;
const USAGE = {
  table: 'assistant_usage_events',
  owner: 'session_id',
  columns: ['id', 'turn_index', 'agent_id', 'model', ...TOKENS, 'initiator', 'created_at'],
} satisfies TableShare;
const TODOS: TableShare = { table: 'todos', columns: ['id', 'title', 'description', 'status'] };

export function* readRows({ name, path, selector }: RowsPart): Generator<Row> {
  for (const share of name === STORE_DATABASE ? [TURNS, USAGE] : [TODOS]) {
    for (const value of sessionRows(path, share, selector)) yield { row: `${share.table}/${value.id}`, value };
  }
}

/** For each session with rows in the shared database, what changes when they do. */
export function stampSessions(path: string): [id: string, stamp: string][] {
  const stamps = new Map<string, string>();
  for (const { table } of [TURNS, USAGE]) {
    const rows = readForeignDatabase(path, (db) => {
      const columns = columnsOf(db, table);
      if (!columns.has('session_id')) return [];
      // A turn's answer can be filled in later.
      const size = columns.has('assistant_response') ? 'total(octet_length(assistant_response))' : '0';
      const query = `SELECT session_id AS id, count(*) || ':' || max(rowid) || ':' || ${size} AS stamp FROM ${table} GROUP BY session_id`;
      return db.prepare<[], { id: string; stamp: string }>(query).all();
    });
    for (const { id, stamp } of rows) stamps.set(id, `${stamps.get(id) ?? ''} ${stamp}`);
  }
  return [...stamps];
}

/** Null where the session's database has no todos. */
export function stampTodos(path: string): string | null {
  const rows = [...sessionRows(path, TODOS, '')];
  return rows.length === 0 ? null : createHash('sha1').update(JSON.stringify(rows)).digest('base64url');
}
