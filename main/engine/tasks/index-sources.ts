import { harnessNamed } from '../../harnesses/registry.ts';
import { createProjectFinder } from '../../index/projects.ts';
import type { Job } from '../../index/source-rows.ts';
import { indexSource } from '../../index/write/index-source.ts';
import type { Context } from '../context.ts';
import { accessOf, routerOf } from '../job-scope.ts';

/** Returns the bytes that it read. */
export async function indexSources(context: Context, jobs: readonly Job[]): Promise<number> {
  const common = {
    db: context.index,
    pricer: await context.pricer(),
    projectOf: createProjectFinder(context.locations.home),
  };
  let bytes = 0;
  for (const job of jobs) {
    const harness = harnessNamed(job.harness);
    const own = { harness, access: accessOf(context, job), route: routerOf(context, job), archived: job.archived };
    bytes += await indexSource({ ...common, ...own }, job.source);
  }
  return bytes;
}
