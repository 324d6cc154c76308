import { accessSync, constants, existsSync } from 'node:fs';
import { sep } from 'node:path';
import type { Pricer } from '../analysis/prices.ts';
import { familyOf, type Harness } from '../harnesses/harness.ts';
import type { Remembered, ScanMemory } from '../stores/scanner.ts';
import { lastModified, type Source } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { writeIndex } from './database.ts';
import { type Discovery, discover, type Whereabouts } from './discovery.ts';
import { removeSource } from './link/link.ts';
import { type Job, jobStamp, readJob } from './source-rows.ts';

export interface PlanScope {
  readonly db: Database;
  readonly where: Whereabouts;
  readonly disabled: readonly string[];
  readonly pricer: () => Promise<Pricer>;
}

interface KnownSource {
  readonly n: number;
  readonly key: string;
  readonly path: string;
  readonly stamp: string | null;
  readonly unreadable: number | null;
}

const NOTHING: Discovery = { roots: [], sources: [], problems: [] };

/** Compares the stores of whole families with the index: forgets what went, and returns what changed, newest first. */
export async function planIndexing(scope: PlanScope, harnesses: readonly Harness[]): Promise<Job[]> {
  const { db } = scope;
  const memory = new IndexedMemory(db);
  const scans = harnesses.map((harness) => ({
    harness,
    found: scope.disabled.includes(harness.id) ? NOTHING : discover(harness, scope.where, memory),
  }));
  const jobs: Job[] = [];
  const vanished: number[] = [];
  const retried: number[] = [];
  for (const family of new Set(harnesses.map(familyOf))) {
    const members = scans.filter(({ harness }) => familyOf(harness) === family);
    const known = knownSources(db, family);
    for (const { harness, source } of bestSources(members)) {
      const row = known.get(source.key);
      known.delete(source.key);
      const retry = row?.unreadable && isReadable(source);
      if (retry) retried.push(row.n);
      if (retry || row?.stamp !== jobStamp(harness, source)) jobs.push({ harness: harness.id, source });
    }
    // What lies under a folder that cannot be read has not been deleted.
    const blocked = members.flatMap(({ found }) => found.problems.map(({ path }) => path + sep));
    for (const row of known.values())
      if (!blocked.some((path) => (row.path + sep).startsWith(path))) vanished.push(row.n);
  }

  const changedScans = scans.map(scanRow).filter((row) => !sql(db, SAME_SCAN).get(row));
  if (vanished.length + retried.length + changedScans.length + memory.unsaved.size > 0) {
    const pricer = vanished.length > 0 ? await scope.pricer() : undefined;
    writeIndex(db, (revision) => {
      memory.save();
      for (const row of changedScans) sql(db, 'REPLACE INTO scans VALUES (?, ?, ?)').run(row);
      for (const n of retried) sql(db, 'UPDATE sources SET stamp = NULL WHERE n = ?').run(n);
      if (pricer) for (const n of vanished) removeSource({ db, pricer, revision }, n);
    });
  }
  return jobs.sort((a, b) => lastModified(b.source) - lastModified(a.source));
}

/** The cheap way to follow a live session: no folder is listed. `unplaced` are the paths that need a full plan. */
export function planChangedFiles(db: Database, paths: readonly string[]): { jobs: Job[]; unplaced: string[] } {
  const jobs = new Map<number, Job>();
  const unplaced: string[] = [];
  for (const path of paths) {
    const owners = sql<{ source: number }>(db, 'SELECT source FROM source_files WHERE path = ?').all(path);
    if (owners.length === 0 || !existsSync(path)) unplaced.push(path);
    else {
      for (const { source } of owners) {
        const job = readJob(db, source);
        if (job) jobs.set(source, job);
      }
    }
  }
  return { jobs: [...jobs.values()], unplaced };
}

const SAME_SCAN = 'SELECT 1 FROM scans WHERE harness = ? AND roots = ? AND problems = ?';

interface Scan {
  readonly harness: Harness;
  readonly found: Discovery;
}

function scanRow({ harness, found }: Scan): string[] {
  const problems = new Map(found.problems.map((problem) => [problem.path, problem]));
  return [harness.id, JSON.stringify(found.roots), JSON.stringify([...problems.values()])];
}

function bestSources(scans: readonly Scan[]): Iterable<{ harness: Harness; source: Source }> {
  const best = new Map<string, { harness: Harness; source: Source }>();
  for (const { harness, found } of scans) {
    for (const source of found.sources) {
      const rival = best.get(source.key)?.source;
      if (!rival || (source.rank ?? 0) > (rival.rank ?? 0)) best.set(source.key, { harness, source });
    }
  }
  return best.values();
}

function knownSources(db: Database, family: string): Map<string, KnownSource> {
  const rows = sql<KnownSource>(
    db,
    `SELECT n, key, path, stamp, CASE WHEN problem_count > 0 THEN report ->> 'unreadable' END AS unreadable
     FROM sources WHERE family = ?`,
  ).all(family);
  return new Map(rows.map((row) => [row.key, row]));
}

function isReadable(source: Source): boolean {
  try {
    for (const { path } of source.parts) accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

class IndexedMemory implements ScanMemory {
  readonly unsaved = new Map<string, Remembered>();
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  get(key: string): Remembered | undefined {
    const row = sql<{ remembered: string }>(this.db, 'SELECT remembered FROM scan_memory WHERE key = ?').get(key);
    return this.unsaved.get(key) ?? (row && JSON.parse(row.remembered));
  }

  set(key: string, remembered: Remembered): void {
    this.unsaved.set(key, remembered);
  }

  save(): void {
    const replace = sql(this.db, 'REPLACE INTO scan_memory VALUES (?, ?)');
    for (const [key, remembered] of this.unsaved) replace.run(key, JSON.stringify(remembered));
  }
}
