import { createHash } from 'node:crypto';
import { asNumber } from '../../../shared/json.ts';
import { columnsOf } from '../../stores/foreign-database.ts';
import type { Database } from '../../stores/sqlite.ts';
import { columnList, type SqlRow } from './schema.ts';

export type SessionStamp = readonly [id: string, stamp: string, modifiedAt: number];

/** For each session, a digest that changes when it does. The file can be gigabytes, so no message text is read. */
export function sessionStamps(db: Database): SessionStamp[] {
  const all = (query: string): SqlRow[] => db.prepare<[], SqlRow>(query).all();
  const sessions = all(`SELECT ${columnList(db, 'sessions')} FROM sessions`);
  const usageColumns = columnList(db, 'session_model_usage');
  const columns = columnsOf(db, 'messages');
  const flags = ['active', 'compacted'].filter((name) => columns.has(name)).map((name) => `, total(${name} * id)`);
  // The index alone answers this.
  const extents = all(
    'SELECT session_id, count(*), max(id), max(timestamp) AS latest FROM messages GROUP BY session_id',
  );
  // A change in place leaves the extent as it was. In an ended session it shows in the counts of the session's row.
  const inPlace = all(
    `SELECT session_id, total(octet_length(content)) ${flags.join('')} FROM messages
     WHERE session_id IN (SELECT id FROM sessions WHERE ended_at IS NULL) GROUP BY session_id`,
  );
  const usage = usageColumns ? all(`SELECT ${usageColumns} FROM session_model_usage`) : [];

  const evidence = new Map<unknown, unknown[]>(sessions.map((session) => [session.id, [session]]));
  const latest = new Map(extents.map((extent) => [extent.session_id, asNumber(extent.latest)]));
  for (const row of [...extents, ...inPlace, ...usage]) evidence.get(row.session_id)?.push(row);
  for (const { id, parent_session_id: parent } of sessions) {
    evidence.get(id)?.push(evidence.has(parent));
    if (latest.has(id)) evidence.get(parent)?.push(id);
  }
  return sessions.map(({ id, started_at: startedAt }) => [
    String(id),
    createHash('sha1')
      .update(JSON.stringify(evidence.get(id)))
      .digest('base64url'),
    Math.round((latest.get(id) ?? asNumber(startedAt) ?? 0) * 1000),
  ]);
}
