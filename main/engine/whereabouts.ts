import { familyOf, type Harness } from '../harnesses/harness.ts';
import { HARNESSES } from '../harnesses/registry.ts';
import { rootsOf, type Whereabouts } from '../index/discovery.ts';
import { Scanner } from '../stores/scanner.ts';
import { sql } from '../stores/sqlite.ts';
import type { Context } from './context.ts';

export function whereaboutsOf(context: Context): Whereabouts {
  const { home, storeEnv } = context.locations;
  // A session can come from anyone, and on Windows a look at a \\host\share path would contact that host.
  const projects = sql<{ project: string }>(
    context.index,
    // A worktree is grouped under its main checkout, but has a history of its own.
    String.raw`SELECT project FROM (SELECT project FROM sessions UNION SELECT cwd FROM sessions)
      WHERE substr(project, 1, 2) NOT IN ('\\', '//') ORDER BY project`,
  ).all();
  return {
    place: { home, env: storeEnv },
    addedPaths: context.settings().addedPaths,
    projects: projects.map(({ project }) => project),
  };
}

/** The folders in which a harness or one of its relatives can keep sessions. */
export function familyRootsOf(context: Context, harness: Harness): string[] {
  const where = whereaboutsOf(context);
  const relatives = HARNESSES.filter((other) => familyOf(other) === familyOf(harness));
  return relatives.flatMap((relative) => rootsOf(relative, where, new Scanner()));
}
