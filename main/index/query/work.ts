import type { WorkStatus } from '../../../shared/checkpoints.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { CONTEXT_TOKENS } from '../pages.ts';
import { type IndexedSession, indexedSessionOf, SELECT_SESSIONS, type SessionRow } from './sessions.ts';

const IS_WORK = `coalesce(s.relation, '') NOT IN ('subagent', 'version') AND (s.prompts > 0 OR s.relation = 'continuation')`;

/** A status lapses with the next prompt. Without one, work that went on in another session counts as picked up. */
const STATUS = `coalesce(
  (SELECT status FROM state.work_statuses WHERE session_id = s.id AND NOT (s.updated_at > changed_at AND EXISTS (
    SELECT 1 FROM events WHERE session = s.n AND kind = 'prompt' AND at > changed_at))),
  (SELECT 'picked_up' FROM sessions WHERE facts ->> 'batonFrom' = +s.id AND +updated_at > s.updated_at),
  (SELECT 'picked_up' FROM sessions WHERE parent_id = s.id AND relation = 'continuation'),
  'open')`;

export interface WorkFilter {
  readonly status: WorkStatus;
  readonly limit: number;
  readonly project?: string;
  /** Epoch milliseconds. */
  readonly since?: number;
}

/** Newest first. */
export function listWork(db: Database, { status, limit, project, since }: WorkFilter): IndexedSession[] {
  const recent = since === undefined ? '' : `AND s.updated_at >= ${Math.round(since)}`;
  const query = `${SELECT_SESSIONS} ${recent} AND (:project IS NULL OR s.project = :project) AND ${IS_WORK}
    AND ${STATUS} = :status ORDER BY s.updated_at DESC LIMIT :limit`;
  return sql<SessionRow>(db, query)
    .all({ status, limit, project: project ?? null })
    .map(indexedSessionOf);
}

export function countWork(db: Database): Record<WorkStatus, number> {
  const query = `SELECT ${STATUS}, count(*) FROM sessions AS s WHERE s.listed AND ${IS_WORK} GROUP BY 1`;
  return { open: 0, picked_up: 0, done: 0, ...Object.fromEntries(sql<[string, number]>(db, query).raw().all()) };
}

export function statusOf(db: Database, session: IndexedSession): WorkStatus {
  const query = `SELECT ${STATUS} AS status FROM sessions AS s WHERE s.n = ?`;
  return sql<{ status: WorkStatus }>(db, query).get(session.n)?.status ?? 'open';
}

/** The sessions active since a time whose checkpoints are behind, newest first. */
export function withStaleCheckpoints(db: Database, since: number): string[] {
  const query = `SELECT id FROM sessions AS s WHERE s.listed AND s.updated_at >= ? AND ${IS_WORK}
    AND NOT EXISTS (SELECT 1 FROM checkpoints WHERE session = s.n AND revision = s.revision) ORDER BY s.updated_at DESC`;
  return sql<string>(db, query).pluck().all(since);
}

/** What the latest request was sent. Null where the store has no counts, or none since a compaction. */
export function contextTokensOf(db: Database, session: IndexedSession): number | null {
  if (session.facts.contextTokens !== undefined) return session.facts.contextTokens;
  const latest = sql<{ tokens: number; seq: number }>(
    db,
    `SELECT ${CONTEXT_TOKENS} AS tokens, seq FROM requests
     WHERE session = ? AND scope IS NULL AND tokens > 0 ORDER BY seq DESC, at DESC, tokens DESC LIMIT 1`,
  ).get(session.n);
  const compacted = `SELECT 1 FROM events WHERE session = ? AND seq > ? AND kind = 'compaction'`;
  return latest && !sql(db, compacted).get(session.n, latest.seq) ? latest.tokens : null;
}
