/** One session's rows, with as much about its relatives as the decoder needs. */
import { asObject, asString, parseJson } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import type { Row, RowsPart } from '../../stores/source.ts';
import type { Database } from '../../stores/sqlite.ts';
import { messagesOf } from './messages.ts';
import { columnList, type SqlRow } from './schema.ts';

const PAGE_ROWS = 500;
const ENCODED_PARTS = '\0json:';
/** The rest of `model_config` can hold a provider's key. */
const CONFIG_KEYS = ['_delegate_from', '_branched_from', '_reset_from', '_usage_anchor'];

export function* readRows({ path, selector: id }: RowsPart): Generator<Row> {
  const { rows, parent } = readForeignDatabase(path, (db) => sessionRows(db, id));
  yield* rows;
  if (parent) {
    // A fork or continuation begins with copies under new ids, and only its parent's messages can show which they are.
    const prints = [];
    for (const row of messageRows(path, parent)) prints.push(...messagesOf(row).map(({ print }) => print));
    yield { row: `parent-messages/${parent}`, value: prints };
  }
  for (const value of messageRows(path, id)) yield { row: `messages/${String(value.id)}`, value };
}

function sessionRows(db: Database, id: string): { rows: Row[]; parent?: string } {
  const one = (query: string, key: unknown): SqlRow | undefined => db.prepare<[unknown], SqlRow>(query).get(key);
  const session = one(`SELECT ${columnList(db, 'sessions')} FROM sessions WHERE id = ?`, id);
  if (!session) return { rows: [] };
  const config = asObject(parseJson(session.model_config));
  const parent = one('SELECT id, source, end_reason FROM sessions WHERE id = ?', session.parent_session_id);
  const value = {
    ...session,
    model_config: Object.fromEntries(CONFIG_KEYS.map((key) => [key, config[key]])),
    schema_version: columnsOf(db, 'schema_version').has('version')
      ? db.prepare('SELECT max(version) FROM schema_version').pluck().get()
      : undefined,
  };
  const prompt = systemPromptOf(db, session);
  const rows: Row[] = [
    { row: `sessions/${id}`, value },
    ...(parent ? [{ row: `parent/${String(parent.id)}`, value: parent }] : []),
    ...(prompt ? [{ row: `system_prompts/${id}`, value: prompt }] : []),
    ...usageRows(db, id).map((usage, index) => ({ row: `session_model_usage/${index}`, value: usage })),
    ...childRows(db, id).map((child) => ({ row: `child/${String(child.id)}`, value: child })),
  ];
  const startsEmpty = parent && (config._delegate_from === parent.id || config._reset_from === parent.id);
  return { rows, parent: startsEmpty ? undefined : asString(parent?.id) };
}

function systemPromptOf(db: Database, session: SqlRow): unknown {
  const text = (query: string, key: unknown): unknown => db.prepare(query).pluck().get(key);
  const isShared = session.system_prompt_hash && columnsOf(db, 'system_prompts').has('prompt');
  if (isShared) return text('SELECT prompt FROM system_prompts WHERE hash = ?', session.system_prompt_hash);
  if (!columnsOf(db, 'sessions').has('system_prompt')) return undefined;
  return text('SELECT system_prompt FROM sessions WHERE id = ?', session.id);
}

function usageRows(db: Database, id: string): SqlRow[] {
  const columns = columnList(db, 'session_model_usage');
  if (!columns) return [];
  return db.prepare<[string], SqlRow>(`SELECT ${columns} FROM session_model_usage WHERE session_id = ?`).all(id);
}

function childRows(db: Database, id: string): SqlRow[] {
  const query = `SELECT id,
      (SELECT substr(content, 1, 200) FROM messages WHERE session_id = sessions.id AND role = 'user' ORDER BY id LIMIT 1) AS opening
    FROM sessions WHERE parent_session_id = ? ORDER BY started_at, id`;
  return db.prepare<[string], SqlRow>(query).all(id);
}

function* messageRows(path: string, session: string): Generator<SqlRow> {
  for (let after: unknown = -1; ; ) {
    const page = readForeignDatabase(path, (db) => {
      // The inner query runs on the index, so that only one page of texts is fetched.
      const query = `SELECT ${columnList(db, 'messages')} FROM messages WHERE id IN (
        SELECT id FROM messages WHERE session_id = ? AND id > ? ORDER BY id LIMIT ${PAGE_ROWS}) ORDER BY id`;
      return db.prepare<[string, unknown], SqlRow>(query).all(session, after);
    });
    for (const row of page) yield { ...row, content: contentOf(row.content) };
    if (page.length < PAGE_ROWS) return;
    after = page.at(-1)?.id;
  }
}

function contentOf(stored: unknown): unknown {
  const text = Buffer.isBuffer(stored) ? stored.toString() : stored;
  if (typeof text !== 'string' || !text.startsWith(ENCODED_PARTS)) return text;
  return parseJson(text.slice(ENCODED_PARTS.length)) ?? text;
}
