import type { Pricer } from '../analysis/prices.ts';
import { currentVersion, type VersionHead } from '../archive/versions.ts';
import { familyOf, type Harness } from '../harnesses/harness.ts';
import { findHarness } from '../harnesses/registry.ts';
import { obstacleTo } from '../stores/access.ts';
import { isInside } from '../stores/paths.ts';
import { lastModified, type Source } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { writeIndex } from './database.ts';
import { type Discovery, discover, type Whereabouts } from './discovery.ts';
import { hintKeeper } from './kept-hints.ts';
import { moveSource, removeSource } from './link/link.ts';
import {
  type Archived,
  archivedSource,
  indexKeyOf,
  PRESENCE,
  type Presence,
  standIns,
  unreachablePaths,
} from './presence.ts';
import { IndexedMemory } from './scan-memory.ts';
import { type Job, jobStamp, keysHolding, readJob } from './source-rows.ts';

export interface PlanScope {
  readonly db: Database;
  readonly archive: Database | undefined;
  readonly where: Whereabouts;
  readonly disabled: readonly string[];
  readonly pricer: () => Promise<Pricer>;
  /** Called with the sources whose files are gone, while the index still has what was read from them. */
  readonly beforeLosing: (sources: readonly number[]) => Promise<void>;
}

interface KnownSource {
  readonly n: number;
  readonly key: string;
  readonly path: string;
  readonly stamp: string | null;
  readonly gone: Presence;
  readonly archived: number | null;
  readonly unreadable: number | null;
}

/** What one pass has found to do. */
interface Plan {
  readonly jobs: Job[];
  readonly vanished: number[];
  readonly retried: number[];
  /** Of the vanished and the moved, those that were read from the harness's files. */
  readonly lost: number[];
  /** Sources that have passed from the harness's files to the archive, or back. */
  readonly moved: [source: number, archived: Archived | undefined][];
}

const NOTHING: Discovery = { roots: [], sources: [], problems: [] };

/** Compares the stores of whole families with the index: settles what went, and returns what changed, newest first. */
export async function planIndexing(scope: PlanScope, harnesses: readonly Harness[]): Promise<Job[]> {
  const { db } = scope;
  const memory = new IndexedMemory(db);
  const scans = harnesses.map((harness) => ({
    harness,
    found: scope.disabled.includes(harness.id) ? NOTHING : discover(harness, scope.where, memory),
  }));
  const plan: Plan = { jobs: [], vanished: [], retried: [], lost: [], moved: [] };
  for (const family of new Set(harnesses.map(familyOf))) {
    planFamily(
      scope,
      family,
      scans.filter(({ harness }) => familyOf(harness) === family),
      plan,
    );
  }

  const { jobs, vanished, retried, lost, moved } = plan;
  if (scope.archive && lost.length > 0) await scope.beforeLosing(lost);
  const changedScans = scans.map(scanRow).filter((row) => !sql(db, SAME_SCAN).get(row));
  if (vanished.length + retried.length + moved.length + changedScans.length + memory.unsaved.size > 0) {
    const pricer = vanished.length + moved.length > 0 ? await scope.pricer() : undefined;
    writeIndex(db, (revision) => {
      memory.save();
      for (const row of changedScans) sql(db, 'REPLACE INTO scans VALUES (?, ?, ?)').run(row);
      for (const n of retried) {
        sql(db, 'UPDATE sources SET stamp = NULL WHERE n = ?').run(n);
        sql(db, 'DELETE FROM keepings WHERE source = ?').run(n);
      }
      if (!pricer) return;
      for (const n of vanished) removeSource({ db, pricer, revision }, n);
      for (const [n, archived] of moved) moveSource({ db, pricer, revision }, n, archived);
    });
  }
  return jobs.sort((a, b) => lastModified(b.source) - lastModified(a.source));
}

function planFamily(scope: PlanScope, family: string, scans: readonly Scan[], plan: Plan): void {
  const { archive, where, disabled } = scope;
  const known = knownSources(scope.db, family);
  const expect = (key: string, stamp: string, archived: Archived | undefined, job: () => Job | undefined): void => {
    const row = known.get(key);
    known.delete(key);
    const hasMoved =
      row && (row.archived !== (archived?.version ?? null) || row.gone !== (archived?.presence ?? PRESENCE.live));
    if (hasMoved) plan.moved.push([row.n, archived]);
    if (hasMoved && row.archived === null) plan.lost.push(row.n);
    const wanted = row?.stamp !== stamp || row.unreadable ? job() : undefined;
    const retry = row?.unreadable && wanted && (hasMoved || (!archived && !wanted.source.parts.some(obstacleTo)));
    if (retry) plan.retried.push(row.n);
    if (wanted && (retry || row?.stamp !== stamp)) plan.jobs.push(wanted);
  };

  const live = bestSources(scans);
  const isIndexed = (key: string, { harness, source }: LiveSource): boolean => {
    const row = known.get(key);
    return row?.archived === null && !row.unreadable && row.stamp === jobStamp(harness, source);
  };
  const changed = new Map(archive ? [...live].filter(([key, found]) => !isIndexed(key, found)) : []);
  for (const [key, { source, problems }] of changed) {
    const [main] = source.parts;
    const message = archive && main && currentVersion(archive, family, key) && obstacleTo(main);
    if (!message) continue;
    // As under a folder that cannot be read, our copy stands in for it.
    problems.push({ path: main.path, message });
    live.delete(key);
  }
  const unreachable = unreachablePaths(
    scans.map(({ found }) => found),
    where,
  );
  const places = [...scans.flatMap(({ found }) => found.roots.map(({ path }) => path)), ...where.addedPaths];
  const mayHold = (paths: readonly string[]): ((head: VersionHead) => boolean) => {
    const holders = new Set(keysHolding(scope.db, family, paths));
    return ({ key, stamp }) => holders.has(key) || !known.get(key)?.stamp?.endsWith(` ${stamp}`);
  };
  const { copies, leftovers } = archive
    ? standIns(archive, family, { live, places, unreachable, disabled, mayHold })
    : { copies: [], leftovers: [] };
  for (const key of leftovers) live.delete(key);
  const withKeptHint = archive && hintKeeper(scope.db, archive, family, (key) => live.has(key));
  for (const [key, { harness, source: found }] of live) {
    const source = (changed.has(key) && withKeptHint?.(found, harness.folderHint)) || found;
    expect(key, jobStamp(harness, source), undefined, () => ({ harness: harness.id, source }));
  }
  for (const [head, presence] of copies) {
    const harness = findHarness(head.harness);
    if (!archive || !harness) continue;
    const archived = { version: head.n, presence };
    const job = (): Job | undefined => {
      const source = archivedSource(archive, family, head);
      return source && { harness: harness.id, source, archived };
    };
    const stamped = (head.state === 'earlier' && job()?.source) || head;
    expect(indexKeyOf(head), jobStamp(harness, stamped), archived, job);
  }
  for (const row of known.values()) {
    const isOutOfReach = row.archived === null && unreachable.some((folder) => isInside(folder, row.path));
    if (isOutOfReach) continue;
    plan.vanished.push(row.n);
    if (row.archived === null) plan.lost.push(row.n);
  }
}

/** The cheap way to follow a live session: no folder is listed. `unplaced` are the paths that need a full plan. */
export function planChangedFiles(db: Database, paths: readonly string[]): { jobs: Job[]; unplaced: string[] } {
  const jobs = new Map<number, Job>();
  const unplaced: string[] = [];
  for (const path of paths) {
    const owners = sql<{ source: number }>(
      db,
      'SELECT source FROM source_files JOIN sources ON n = source WHERE source_files.path = ? AND archived IS NULL',
    ).all(path);
    if (owners.length === 0 || obstacleTo({ path })) unplaced.push(path);
    else {
      for (const { source } of owners) {
        const job = readJob(db, source);
        if (job) jobs.set(source, { ...job, isFollowUp: true });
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

interface LiveSource {
  readonly harness: Harness;
  readonly source: Source;
  /** Those of the scan that found it. */
  readonly problems: Discovery['problems'];
}

function bestSources(scans: readonly Scan[]): Map<string, LiveSource> {
  const best = new Map<string, LiveSource>();
  for (const { harness, found } of scans) {
    for (const source of found.sources) {
      const rival = best.get(source.key)?.source;
      if (!rival || (source.rank ?? 0) > (rival.rank ?? 0))
        best.set(source.key, { harness, source, problems: found.problems });
    }
  }
  return best;
}

function knownSources(db: Database, family: string): Map<string, KnownSource> {
  const rows = sql<KnownSource>(
    db,
    `SELECT n, key, path, stamp, gone, archived, CASE WHEN problem_count > 0 THEN report ->> 'unreadable' END AS unreadable
     FROM sources WHERE family = ?`,
  ).all(family);
  return new Map(rows.map((row) => [row.key, row]));
}
