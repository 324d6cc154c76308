import type { Choice, Query } from '../../../shared/search/query.ts';
import type { SessionFilter } from '../../../shared/session-filter.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { filterClauses } from '../query/session-list.ts';
import { Matches } from './matches.ts';
import type { WordIndex } from './word-index.ts';

export interface Candidate {
  readonly n: number;
  readonly id: string;
  readonly updatedAt: number | null;
  /** Its entries are older than its events. */
  readonly isBehind: number;
}

export interface CandidateFilter extends SessionFilter {
  readonly projects?: readonly string[] | null;
}

type Row = [n: number, id: string, updatedAt: number | null, isBehind: number];

const OPERATORS = [
  ['harness', 'harness', (harness: string, name: string) => harness.startsWith(name.replaceAll(' ', '-'))],
  ['project', 'project', (project: string, part: string) => project.toLowerCase().includes(part)],
  ['model', 'models', (models: string, part: string) => models.toLowerCase().includes(part)],
] as const;

function fits({ wanted, unwanted }: Choice<string>, has: (value: string) => boolean): boolean {
  return (wanted.length === 0 || wanted.some(has)) && !unwanted.some(has);
}

/** For each column that the query or the caller restricts, the values that it may have. */
function allowedValues(
  db: Database,
  query: Query,
  projects: CandidateFilter['projects'],
): Map<string, readonly string[]> {
  const allowed = new Map<string, readonly string[]>(projects ? [['project', projects]] : []);
  for (const [operator, column, has] of OPERATORS) {
    const choice = query[operator];
    if (choice.wanted.length + choice.unwanted.length === 0) continue;
    const all =
      allowed.get(column) ?? sql<string>(db, `SELECT DISTINCT coalesce(${column}, '') FROM sessions`).pluck().all();
    allowed.set(
      column,
      all.filter((value) => fits(choice, (typed) => has(value, typed))),
    );
  }
  return allowed;
}

/** The listed sessions that the list's filters and the query's operators leave. There can be very many, so each is small. */
export function candidatesFor(index: WordIndex, query: Query, { projects, ...filter }: CandidateFilter): Candidate[] {
  const { db } = index;
  const { clauses, values } = filterClauses(filter);
  const allowed = [...allowedValues(db, query, projects)];
  const rows = sql<string>(
    db,
    `SELECT json_group_array(json_array(s.n, s.id, s.updated_at, s.searched_revision < s.revision))
     FROM sessions AS s LEFT JOIN state.session_labels AS label ON label.session_id = s.id
     WHERE +s.listed ${clauses} AND (:after IS NULL OR s.updated_at >= :after)
       AND (:before IS NULL OR coalesce(s.started_at, s.updated_at) < :before)
       ${allowed.map(([column]) => `AND coalesce(s.${column}, '') IN (SELECT value FROM json_each(?))`).join(' ')}`,
  )
    .pluck()
    .get(...allowed.map(([, list]) => JSON.stringify(list)), {
      ...values,
      after: query.after,
      before: query.before,
    });
  const [touched, avoided] = [query.file.wanted, query.file.unwanted].map((terms) =>
    terms.length > 0 ? new Matches(db, index.withAny(terms, 'files')) : undefined,
  );
  return (JSON.parse(rows ?? '[]') as Row[])
    .filter(([n]) => (touched?.has(n) ?? true) && !avoided?.has(n))
    .map(([n, id, updatedAt, isBehind]) => ({ n, id, updatedAt, isBehind }));
}
