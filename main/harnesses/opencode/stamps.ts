/** Tells which sessions of a database changed, without going through all its rows each time that it does. */
import { createHash } from 'node:crypto';
import { asTime } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { SESSION } from './tables.ts';

export interface Stamped {
  readonly id: string;
  readonly updatedAt: number;
  /** Of the session's row and of what the indexes alone say about the rest. */
  readonly outline: string;
  /** Of the times and sizes of its messages and parts, which are rewritten in place. */
  readonly content: string;
}

interface Outline {
  readonly id: string;
  readonly time_updated?: unknown;
  readonly messages: number;
}

/** Releases without a change counter stream into a part and leave the outline as it is, but only in a live session. */
const ALWAYS_MEASURED = 16;
const SESSIONS_PER_READ = 50;

function digest(value: unknown): string {
  return createHash('sha1').update(JSON.stringify(value)).digest('base64url').slice(0, 12);
}

/** Sessions that have messages, the latest first. Null for a database that is not OpenCode's. */
export function stampSessions(path: string, previous: readonly Stamped[]): Stamped[] | null {
  const outlines = readForeignDatabase(path, outlinesOf);
  if (!outlines) return null;
  const known = new Map(previous.map((session) => [session.id, session]));
  const sessions = outlines
    .filter(({ messages }) => messages > 0)
    .map((row) => ({ id: row.id, updatedAt: asTime(row.time_updated) ?? 0, outline: digest(row) }))
    .sort((a, b) => b.updatedAt - a.updatedAt);
  const due = sessions.filter(({ id, outline }, rank) => rank < ALWAYS_MEASURED || known.get(id)?.outline !== outline);
  const measured = new Map<string, string>();
  for (let start = 0; start < due.length; start += SESSIONS_PER_READ) {
    readForeignDatabase(path, (db) => {
      const query = sql(db, contentQuery(db));
      for (const { id } of due.slice(start, start + SESSIONS_PER_READ)) measured.set(id, digest(query.all({ id })));
    });
  }
  return sessions.map((session) => ({
    ...session,
    content: measured.get(session.id) ?? known.get(session.id)?.content ?? '',
  }));
}

function messageTables(db: Database): string[] {
  return ['message', 'session_message'].filter((table) => columnsOf(db, table).has('session_id'));
}

function outlinesOf(db: Database): Outline[] | null {
  const present = columnsOf(db, 'session');
  if (!present.has('directory') || !columnsOf(db, 'part').has('message_id')) return null;
  const counts = messageTables(db).map((table) => `(SELECT count(*) FROM ${table} WHERE session_id = session.id)`);
  const fields = [
    ...SESSION.columns.filter((name) => present.has(name)).map((name) => `"${name}"`),
    `${counts.join(' + ')} AS messages`,
    '(SELECT max(rowid) FROM part WHERE session_id = session.id) AS last_part',
  ];
  if (columnsOf(db, 'event_sequence').has('seq')) {
    fields.push('(SELECT seq FROM event_sequence WHERE aggregate_id = session.id) AS changes');
  }
  return db.prepare<[], Outline>(`SELECT ${fields.join(', ')} FROM session`).all();
}

function contentQuery(db: Database): string {
  const measure = (table: string): string => {
    const times = columnsOf(db, table).has('time_updated') ? 'total(time_updated % 1000000007)' : '0';
    return `SELECT count(*) AS rows, ${times} AS times, total(octet_length(data)) AS bytes FROM ${table} WHERE session_id = :id`;
  };
  return [...messageTables(db), 'part'].map(measure).join(' UNION ALL ');
}
