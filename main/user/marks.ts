import type { Mark } from '../../shared/audit-views.ts';
import { type Database, sql } from '../stores/sqlite.ts';

const IN_SESSIONS = 'session_id IN (SELECT value FROM json_each(?))';

/** The marks of these sessions, oldest first and each once. */
export function readMarks(state: Database, sessionIds: readonly string[]): Mark[] {
  return sql<Mark>(
    state,
    `SELECT kind, item_id AS itemId, text FROM marks WHERE ${IN_SESSIONS} GROUP BY kind, item_id ORDER BY min(n)`,
  ).all(JSON.stringify(sessionIds));
}

export function removeMark(state: Database, sessionIds: readonly string[], itemId: string): void {
  sql(state, `DELETE FROM marks WHERE ${IN_SESSIONS} AND item_id = ?`).run(JSON.stringify(sessionIds), itemId);
}

/** Goes to the first session, and takes the place of whatever any of them said about the item. */
export function addMark(state: Database, sessionIds: readonly [string, ...string[]], mark: Mark): void {
  state
    .transaction(() => {
      removeMark(state, sessionIds, mark.itemId);
      sql(state, 'INSERT INTO marks (session_id, kind, item_id, text) VALUES (?, ?, ?, ?)').run(
        sessionIds[0],
        mark.kind,
        mark.itemId,
        mark.text,
      );
    })
    .immediate();
}
