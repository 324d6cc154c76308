import { type Database, sql } from '../../stores/sqlite.ts';

export const NAMED_FILTERS = ['model', 'project', 'branch'] as const;
export type NamedFilter = (typeof NAMED_FILTERS)[number];

const QUERIES = {
  model: `SELECT model AS name FROM quarter_sums UNION SELECT value FROM sessions, json_each(models) WHERE listed`,
  project: 'SELECT DISTINCT project AS name FROM sessions WHERE listed',
  branch: 'SELECT branch AS name FROM quarter_sums UNION SELECT branch FROM sessions WHERE listed',
} satisfies Record<NamedFilter, string>;

/** Every value that some session has, with or without tokens. */
export function filterValues(db: Database, filter: NamedFilter): string[] {
  return sql<string>(db, `SELECT name FROM (${QUERIES[filter]}) WHERE name IS NOT NULL ORDER BY name`).pluck().all();
}
