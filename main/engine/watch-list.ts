import type { Harness } from '../harnesses/harness.ts';
import { rootsOf, type Whereabouts } from '../index/discovery.ts';
import type { Scanner } from '../stores/scanner.ts';
import { type Database, sql } from '../stores/sqlite.ts';

export interface Watch {
  readonly path: string;
  /** How often to look at the path, where that is less often than usual. */
  readonly statMs?: number;
}

/** There can be thousands of projects, and few of them will ever gain a history. */
const UNUSED_PROJECT_MS = 30_000;

/** An added folder can be a whole home, so it is watched itself only where sessions lie directly in it. */
function holdsLooseFiles(db: Database, harness: Harness, folder: string, watched: readonly string[]): boolean {
  return sql<{ path: string }>(db, 'SELECT path FROM sources WHERE folder = ? AND harness = ? AND archived IS NULL')
    .all(folder, harness.id)
    .some(({ path }) => !watched.includes(path));
}

/** The paths whose changes matter to a harness. It is asked for after every burst of indexing, so it searches nothing. */
export function watchList(db: Database, harness: Harness, where: Whereabouts, scanner: Scanner): Watch[] {
  const addedFiles = where.addedPaths.filter((path) => !scanner.stat(path)?.isDirectory());
  const inRoots = rootsOf(harness, where, scanner).flatMap((root) => harness.watched(root));
  if (!harness.livesInProjects) {
    const withLooseFiles = where.addedPaths.filter((folder) => holdsLooseFiles(db, harness, folder, inRoots));
    return [...inRoots, ...addedFiles, ...withLooseFiles].map((path) => ({ path }));
  }
  const indexed = sql<{ path: string }>(
    db,
    'SELECT source_files.path FROM sources CROSS JOIN source_files ON source = n WHERE harness = ?',
  ).all(harness.id);
  const inUse = new Set([...indexed.map(({ path }) => path), ...addedFiles]);
  return [
    ...[...inUse].map((path) => ({ path })),
    ...inRoots.filter((path) => !inUse.has(path)).map((path) => ({ path, statMs: UNUSED_PROJECT_MS })),
  ];
}
