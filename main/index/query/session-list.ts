import type { SessionFilter, SessionOrder } from '../../../shared/session-filter.ts';
import type { Session } from '../../../shared/sessions.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { tokensIn } from '../request-rows.ts';
import { SELECT_SESSIONS, type SessionRow, sessionOf } from './sessions.ts';

export interface SessionQuery extends SessionFilter {
  readonly order?: SessionOrder;
  readonly withSubagents?: boolean;
  readonly limit?: number;
}

const CONDITIONS = {
  harness: 's.harness = :harness',
  project: `(s.project = :project OR substr(s.project, -length(:project) - 1) IN ('/' || :project, '\\' || :project))`,
  model: 'EXISTS (SELECT 1 FROM json_each(s.models) WHERE value = :model)',
  since: 's.updated_at >= :since',
  until: 'coalesce(s.started_at, s.updated_at) < :until',
  starred: 'label.starred',
  recovered: '(SELECT gone = 1 FROM sources WHERE n = s.source)',
  lostRules: 's.id IN (SELECT session_id FROM rule_tallies WHERE lost > 0)',
  title: 'instr(lower(coalesce(label.title, s.title)), lower(:title))',
} satisfies Record<keyof SessionFilter, string>;

export const ORDER_BY = {
  updated: 's.updated_at DESC',
  started: 's.started_at DESC',
  cost: 's.cost DESC',
  tokens: `${tokensIn('s')} DESC`,
  events: 's.events DESC',
  title: 'coalesce(label.title, s.title) COLLATE NOCASE',
} satisfies Record<SessionOrder, string>;

/** `AND …` clauses over `s` and `label`, with the values to bind. */
export function filterClauses(filter: SessionFilter): { clauses: string; values: Record<string, unknown> } {
  const names = (Object.keys(CONDITIONS) as (keyof SessionFilter)[]).filter((name) => filter[name]);
  return {
    clauses: names.map((name) => ` AND ${CONDITIONS[name]}`).join(''),
    values: Object.fromEntries(names.map((name) => [name, filter[name]])),
  };
}

export function listSessions(db: Database, query: SessionQuery): Session[] {
  const { clauses, values } = filterClauses(query);
  const subagents = query.withSubagents ? '' : `AND (s.relation IS NOT 'subagent' OR s.parent_id IS NULL)`;
  return sql<SessionRow>(
    db,
    `${SELECT_SESSIONS} ${clauses} ${subagents} ORDER BY ${ORDER_BY[query.order ?? 'updated']}, s.id LIMIT :limit`,
  )
    .all({ ...values, limit: query.limit ?? -1 })
    .map(sessionOf);
}
