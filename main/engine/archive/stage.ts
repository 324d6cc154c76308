import { createHash } from 'node:crypto';
import type { ArchiveSettings } from '../../../shared/archive.ts';
import { codeOf, UserError } from '../../../shared/errors.ts';
import { archiveIdentity, withOneSync } from '../../archive/database.ts';
import { OverCap } from '../../archive/draft.ts';
import { dropStaleDrafts } from '../../archive/versions.ts';
import { writeIndex } from '../../index/database.ts';
import { type Job, readJob } from '../../index/source-rows.ts';
import { describeFailure, mayPass } from '../../stores/failures.ts';
import { sql } from '../../stores/sqlite.ts';
import { isCorruption } from '../../user/own-database.ts';
import type { Context } from '../context.ts';
import { bytesOf } from '../job-queue.ts';
import type { Occasion, StageProgress } from '../stages.ts';
import { keepSource, keptPaths, purgeSource, releaseSource, retireDamaged, retireMoved } from './keep-source.ts';

const SLICE = { sources: 500, bytes: 64 * 1024 * 1024 };
const DAY_MS = 86_400_000;
const READY = 'FROM sources WHERE gone = 0 AND stamp IS NOT NULL';
const PENDING = `${READY} AND NOT EXISTS (SELECT 1 FROM keepings WHERE source = n AND done_for = :policy || stamp)`;

interface Candidate {
  readonly n: number;
  readonly stamp: string;
  readonly holdsForgotten: number;
}

interface Outcome {
  readonly state: 'kept' | 'excluded' | 'over-cap' | 'failed';
  readonly failure?: string;
  readonly changedVersions?: boolean;
}

/** Until the user has answered, only a command that asks for it makes copies. */
export function isArchiving(context: Context, occasion: Occasion): boolean {
  return !context.locations.archiveOff && (context.settings().archive.enabled ?? occasion === 'asked');
}

/** Copies a slice of the sources that have changed, newest first. */
export async function archiveStep(context: Context, occasion: Occasion): Promise<StageProgress> {
  if (!isArchiving(context, occasion)) return { done: 0, total: 0 };
  const { index } = context;
  const settings = context.settings().archive;
  const policy = createHash('sha1')
    .update(JSON.stringify([{ ...settings, enabled: true }, archiveIdentity(context.archive())]))
    .digest('base64url');
  const candidates = sql<Candidate>(
    index,
    `SELECT n, stamp, holds_forgotten AS holdsForgotten ${PENDING} ORDER BY modified_at DESC LIMIT ${SLICE.sources}`,
  ).all({ policy });
  if (candidates.length === 0) return { done: 0, total: 0 };
  dropStaleDrafts(context.archive(), Date.now());

  const outcomes = new Map<Candidate, Outcome>();
  await withOneSync(context.archive(), async () => {
    let bytes = 0;
    for (const candidate of candidates) {
      const job = readJob(index, candidate.n);
      if (job) outcomes.set(candidate, await settle(context, settings, candidate, job));
      bytes += job ? bytesOf(job) : 0;
      if (bytes > SLICE.bytes) break;
    }
  });
  writeIndex(index, () => {
    for (const [{ n, stamp }, { state, failure }] of outcomes) {
      sql(index, 'REPLACE INTO keepings SELECT n, ?, ?, ? FROM sources WHERE n = ?').run(
        policy + stamp,
        state,
        failure,
        n,
      );
      if (state === 'kept') reconsiderBases(context, n);
    }
  });
  const count = (from: string): number =>
    sql<{ count: number }>(index, `SELECT count(*) AS count ${from}`).get({ policy })?.count ?? 0;
  const total = count(READY);
  return {
    done: total - count(PENDING),
    total,
    needsPlan: [...outcomes.values()].some((outcome) => outcome.changedVersions),
  };
}

async function settle(context: Context, settings: ArchiveSettings, candidate: Candidate, job: Job): Promise<Outcome> {
  if (candidate.holdsForgotten) {
    purgeSource(context, job);
    return { state: 'excluded' };
  }
  if (!isWanted(context, settings, candidate.n, job.harness)) {
    return { state: 'excluded', changedVersions: await releaseSource(context, job, candidate.n) };
  }
  // `forget` removes the source's row, and can do so while the copy is being made.
  const isStillIndexed = (): boolean =>
    sql(context.index, 'SELECT 1 FROM sources WHERE n = ?').get(candidate.n) !== undefined;
  try {
    const formerPaths = keptPaths(context, job);
    const leftVersion = await keepSource(context, job, settings.maxGigabytes * 1e9, isStillIndexed);
    const retired = isStillIndexed() && (await retireMoved(context, job, candidate.n, formerPaths));
    return { state: 'kept', changedVersions: leftVersion || retired };
  } catch (error) {
    if (error instanceof OverCap) return { state: 'over-cap' };
    if (codeOf(error) === 'SQLITE_FULL' || codeOf(error) === 'ENOSPC') {
      throw new UserError(`The disk that holds ${context.archive().name} is full, so new sessions are not being kept.`);
    }
    // Left pending, and so tried again, since the source itself is not at fault.
    if (/^SQLITE_(BUSY|CONSTRAINT|IOERR)/.test(codeOf(error) ?? '')) throw error;
    if (isCorruption(error) && context.archive().pragma('quick_check(1)', { simple: true }) !== 'ok') throw error;
    const changedVersions = !mayPass(error) && isStillIndexed() && (await retireDamaged(context, job, candidate.n));
    return { state: 'failed', failure: `No copy could be kept. ${describeFailure(error)}`, changedVersions };
  }
}

/** A session is wanted for its own sake, or for that of a fork whose history begins in it. */
function isWanted({ index }: Context, settings: ArchiveSettings, source: number, foundBy: string): boolean {
  const sessions = sql<{ harness: string; project: string | null; at: number | null; isOwn: number }>(
    index,
    `WITH RECURSIVE line (id, harness, project, at, isOwn) AS (
       SELECT id, harness, project, updated_at, 1 FROM sessions WHERE source = ?
       UNION SELECT s.id, s.harness, s.project, s.updated_at, 0 FROM line JOIN sessions AS s ON s.parent_id = line.id
       WHERE s.facts -> 'base' IS NOT NULL)
     SELECT harness, project, at, isOwn FROM line`,
  ).all(source);
  const oldest = settings.maxAgeDays === null ? 0 : Date.now() - settings.maxAgeDays * DAY_MS;
  const isExcluded = ({ harness, project }: (typeof sessions)[number]): boolean =>
    settings.excludedHarnesses.includes(harness) || settings.excludedProjects.includes(project ?? '');
  // A file that gave no session may only be in a format that we do not read yet, but its project is unknown.
  if (sessions.length === 0)
    return !settings.excludedHarnesses.includes(foundBy) && settings.excludedProjects.length === 0;
  return (
    !sessions.some((session) => session.isOwn && isExcluded(session)) &&
    sessions.some(({ at }) => (at ?? oldest) >= oldest)
  );
}

function reconsiderBases({ index }: Context, source: number): void {
  sql(
    index,
    `DELETE FROM keepings WHERE state = 'excluded' AND source != :source AND source IN (
       SELECT base.source FROM sessions AS fork JOIN sessions AS base ON base.id = fork.parent_id
       WHERE fork.source = :source AND fork.facts -> 'base' IS NOT NULL)`,
  ).run({ source });
}
