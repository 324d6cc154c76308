import { harnessNamed } from '../../harnesses/registry.ts';
import { createProjectFinder } from '../../index/projects.ts';
import type { Job } from '../../index/source-rows.ts';
import { indexSource } from '../../index/write/index-source.ts';
import { liveAccess } from '../../stores/access.ts';
import type { Context } from '../context.ts';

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
    bytes += await indexSource({ ...common, harness, access: liveAccess(harness.readRows) }, job.source);
  }
  return bytes;
}
