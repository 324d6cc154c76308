import type { HarnessHealth } from '../../../shared/sources.ts';
import { HARNESSES } from '../../harnesses/registry.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { listProblems } from './problems.ts';

export function harnessHealth(db: Database, disabled: readonly string[]): HarnessHealth[] {
  const problems = listProblems(db);
  const versions = sql<{ harness: string; version: string | null; sessions: number }>(
    db,
    `SELECT harness, facts ->> 'harnessVersion' AS version, count(*) AS sessions FROM sessions WHERE +listed GROUP BY 1, 2`,
  ).all();
  const unknown = sql<{ harness: string; type: string; count: number }>(
    db,
    `SELECT harness, value ->> 0 AS type, sum(value ->> 1) AS count FROM sources, json_each(report, '$.unknown')
     GROUP BY 1, 2 ORDER BY 3 DESC`,
  ).all();
  return HARNESSES.map(({ id, name, colour }) => {
    const own = <Row extends { harness: string }>(rows: Row[]): Omit<Row, 'harness'>[] =>
      rows.filter(({ harness }) => harness === id).map(({ harness: _harness, ...rest }) => rest);
    const scan = sql<{ roots: string }>(db, 'SELECT roots FROM scans WHERE harness = ?').get(id);
    return {
      id,
      name,
      colour,
      enabled: !disabled.includes(id),
      roots: scan ? JSON.parse(scan.roots) : [],
      sessions: own(versions).reduce((sum, { sessions }) => sum + sessions, 0),
      versions: own(versions)
        .flatMap(({ version }) => version ?? [])
        .sort((a, b) => b.localeCompare(a, 'en', { numeric: true })),
      unknownTypes: own(unknown),
      problems: own(problems),
    };
  });
}
