import { type Database, sql } from '../stores/sqlite.ts';

export function isForgotten(state: Database, sessionId: string): boolean {
  return sql(state, 'SELECT 1 FROM forgotten WHERE session_id = ?').get(sessionId) !== undefined;
}

/** Keeps the ids, which say nothing of the sessions, and drops all else that is known by them. */
export function markForgotten(state: Database, sessionIds: readonly string[]): void {
  const tables = sql<{ name: string }>(
    state,
    `SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
     WHERE t.type = 'table' AND c.name = 'session_id' AND t.name != 'forgotten'`,
  ).all();
  state
    .transaction(() => {
      for (const id of sessionIds) {
        sql(state, 'INSERT OR IGNORE INTO forgotten VALUES (?)').run(id);
        for (const { name } of tables) sql(state, `DELETE FROM "${name}" WHERE session_id = ?`).run(id);
      }
    })
    .immediate();
}
