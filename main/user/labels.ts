import { type Database, sql } from '../stores/sqlite.ts';

export function starSession(state: Database, sessionId: string, starred: boolean): void {
  sql(
    state,
    `INSERT INTO session_labels (session_id, starred) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET starred = excluded.starred`,
  ).run(sessionId, Number(starred));
}

/** An empty title brings the session's own back. */
export function renameSession(state: Database, sessionId: string, title: string): void {
  sql(
    state,
    'INSERT INTO session_labels (session_id, title) VALUES (?, ?) ON CONFLICT DO UPDATE SET title = excluded.title',
  ).run(sessionId, title.trim() || null);
}
