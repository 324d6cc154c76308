import type { Facets } from '../../../shared/overview.ts';
import { HARNESSES } from '../../harnesses/registry.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { COUNTS_AS_SESSION } from './sessions.ts';

const COUNTED = `FROM sessions WHERE +listed AND ${COUNTS_AS_SESSION}`;

export function facetsOf(db: Database): Facets {
  const byHarness = sql<{ harness: string; sessions: number }>(
    db,
    `SELECT harness, count(*) AS sessions ${COUNTED} GROUP BY harness`,
  ).all();
  const projects = sql<{ path: string; sessions: number }>(
    db,
    `SELECT project AS path, count(*) AS sessions ${COUNTED} AND project IS NOT NULL
     GROUP BY project ORDER BY max(updated_at) DESC`,
  ).all();
  const models = sql<{ model: string }>(
    db,
    'SELECT DISTINCT value AS model FROM (SELECT DISTINCT models FROM sessions WHERE +listed), json_each(models) ORDER BY 1',
  ).all();
  const starred = sql<{ count: number }>(
    db,
    `SELECT count(*) AS count FROM state.session_labels CROSS JOIN sessions ON id = session_id WHERE starred AND +listed`,
  ).get();
  // Recovered lists an earlier version by itself where the session above it is not recovered.
  const recovered = sql<{ count: number }>(
    db,
    `WITH gone AS (SELECT * FROM sessions WHERE +listed AND source IN (SELECT n FROM sources WHERE gone = 1))
     SELECT count(*) AS count FROM gone WHERE ${COUNTS_AS_SESSION} OR parent_id NOT IN (SELECT id FROM gone)`,
  ).get();
  return {
    recovered: recovered?.count ?? 0,
    sessions: byHarness.reduce((sum, { sessions }) => sum + sessions, 0),
    starred: starred?.count ?? 0,
    harnesses: HARNESSES.map(({ id, name, colour, anchors }) => ({
      id,
      name,
      colour,
      anchors,
      sessions: byHarness.find(({ harness }) => harness === id)?.sessions ?? 0,
    })),
    projects: named(projects),
    models: models.map(({ model }) => model),
  };
}

/** Projects with the same folder name are told apart by as many of the folders above as it takes. */
function named<Project extends { path: string }>(projects: Project[]): (Project & { name: string })[] {
  const endings = (path: string): string[] => {
    const steps = path.split(/[\\/]/).filter(Boolean);
    return steps.map((_, at) => steps.slice(-at - 1).join('/'));
  };
  const uses = new Map<string, number>();
  for (const ending of projects.flatMap(({ path }) => endings(path))) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return projects.map((project) => {
    return { ...project, name: endings(project.path).find((ending) => uses.get(ending) === 1) ?? project.path };
  });
}
