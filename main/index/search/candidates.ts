import type { Choice, Query } from '../../../shared/search/query.ts';
import type { SessionFilter } from '../../../shared/session-filter.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { filterClauses } from '../query/session-list.ts';
import { inFiles } from './entries.ts';
import { Matches } from './matches.ts';

export interface Candidate {
  readonly n: number;
  readonly id: string;
  readonly title: string;
  readonly harness: string;
  readonly project: string | null;
  readonly models: string;
  readonly updatedAt: number | null;
  /** Its entries are older than its events. */
  readonly isBehind: number;
}

function fits({ wanted, unwanted }: Choice<string>, has: (value: string) => boolean): boolean {
  return (wanted.length === 0 || wanted.some(has)) && !unwanted.some(has);
}

/** The listed sessions that the list's filters and the query's operators leave. */
export function candidatesFor(db: Database, query: Query, filter: SessionFilter): Candidate[] {
  const { clauses, values } = filterClauses(filter);
  const rows = sql<Candidate>(
    db,
    `SELECT s.n, s.id, coalesce(label.title, s.title) AS title, s.harness, s.project, s.models,
       s.updated_at AS updatedAt, s.searched_revision < s.revision AS isBehind
     FROM sessions AS s LEFT JOIN state.session_labels AS label ON label.session_id = s.id
     WHERE +s.listed ${clauses} AND (:after IS NULL OR s.updated_at >= :after)
       AND (:before IS NULL OR coalesce(s.started_at, s.updated_at) < :before)`,
  ).all({ ...values, after: query.after, before: query.before });
  const [touched, avoided] = [query.file.wanted, query.file.unwanted].map((terms) =>
    terms.length > 0 ? new Matches(db, inFiles(terms)) : undefined,
  );
  return rows.filter(
    ({ n, harness, project, models }) =>
      fits(query.harness, (name) => harness.startsWith(name.replaceAll(' ', '-'))) &&
      fits(query.project, (part) => (project ?? '').toLowerCase().includes(part)) &&
      fits(query.model, (part) => models.toLowerCase().includes(part)) &&
      (touched?.has(n) ?? true) &&
      !avoided?.has(n),
  );
}
