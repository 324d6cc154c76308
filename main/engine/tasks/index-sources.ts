import { setTimeout as sleep } from 'node:timers/promises';
import { familyOf } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { createProjectFinder } from '../../index/projects.ts';
import { findSource, type Job, readJob } from '../../index/source-rows.ts';
import { indexEach, type Reading } from '../../index/write/index-source.ts';
import { hasShrunk } from '../../stores/source.ts';
import { beforeReading } from '../archive/before-reading.ts';
import type { Context } from '../context.ts';
import { accessOf, routerOf } from '../job-scope.ts';

const REWRITE = { looks: 20, everyMs: 50 };

/** A job as it stands now that its turn has come, if it still does. */
function upToDate({ index }: Context, job: Job): Job | undefined {
  if (!job.isFollowUp) return job;
  const row = findSource(index, familyOf(harnessNamed(job.harness)), job.source.key);
  const known = row && readJob(index, row.n);
  return known && !known.archived ? { ...known, failure: job.failure } : undefined;
}

/**
 * A file that is rewritten in place is empty for a moment, and that is when the watcher tells of it. Read then, its
 * session would leave the window and come back.
 */
async function waitOutRewrites(context: Context, jobs: readonly Job[]): Promise<void> {
  const followed = jobs.flatMap((job) => (job.isFollowUp && upToDate(context, job)) || []);
  const isShort = (job: Job): boolean => hasShrunk(job.source, accessOf(context, job).latest(job.source));
  for (let look = 0; look < REWRITE.looks && followed.some(isShort); look++) await sleep(REWRITE.everyMs);
}

/** Returns the bytes that it read. */
export async function indexSources(context: Context, jobs: readonly Job[]): Promise<number> {
  const common = {
    db: context.index,
    pricer: await context.pricer(),
    projectOf: createProjectFinder(context.locations.home),
  };
  const { disabledHarnesses } = context.settings();
  const wanted = jobs.filter(({ harness }) => !disabledHarnesses.includes(harness));
  await waitOutRewrites(context, wanted);
  for (const queued of wanted) {
    const job = upToDate(context, queued);
    if (job && job.failure === undefined) await beforeReading(context, job);
  }
  function* readings(): Generator<Reading> {
    for (const queued of wanted) {
      const job = upToDate(context, queued);
      if (!job) continue;
      const harness = harnessNamed(job.harness);
      const own = { harness, access: accessOf(context, job), route: routerOf(context, job), archived: job.archived };
      yield [{ ...common, ...own }, job.source];
    }
  }
  return indexEach(readings());
}
