import { type Database, sql } from '../stores/sqlite.ts';

/** True for the first caller only, in whichever process. */
export function doOnce(state: Database, sessionId: string, step: 'asked' | 'briefed'): boolean {
  const query = `INSERT INTO hooked_sessions (session_id, ${step}) VALUES (?, 1)
    ON CONFLICT DO UPDATE SET ${step} = 1 WHERE NOT ${step}`;
  return sql(state, query).run(sessionId).changes === 1;
}

/** Some harnesses tell one hook the size of the context window, and neither the others nor the transcript. */
export function statedWindow(state: Database, sessionId: string): number | null {
  const query = 'SELECT context_window AS size FROM hooked_sessions WHERE session_id = ?';
  return sql<{ size: number | null }>(state, query).get(sessionId)?.size ?? null;
}

export function noteWindow(state: Database, sessionId: string, size: number): void {
  if (statedWindow(state, sessionId) === size) return;
  const query = `INSERT INTO hooked_sessions (session_id, context_window) VALUES (?, ?)
    ON CONFLICT DO UPDATE SET context_window = excluded.context_window`;
  sql(state, query).run(sessionId, size);
}

/** Notes a session's brief on itself. False, in whichever process, where it has had one since `compactedAt`. */
export function noteRebriefing(state: Database, sessionId: string, compactedAt: number, now: number): boolean {
  const query = `INSERT INTO hooked_sessions (session_id, rebriefed_at) VALUES (:sessionId, max(:now, :compactedAt))
    ON CONFLICT DO UPDATE SET rebriefed_at = excluded.rebriefed_at WHERE coalesce(rebriefed_at, 0) < :compactedAt`;
  return sql(state, query).run({ sessionId, compactedAt, now }).changes === 1;
}
