import { familyOf } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { isEarlierSource } from '../../index/presence.ts';
import { findSource, type Job, readJob } from '../../index/source-rows.ts';
import { isFilePart, type Source } from '../../stores/source.ts';
import type { Context } from '../context.ts';
import { accessOf } from '../job-scope.ts';

function hasLostBytes(before: Source, now: Source): boolean {
  const sizes = new Map(now.parts.filter(isFilePart).map(({ name, size }) => [name, size]));
  return before.parts.filter(isFilePart).some(({ name, size }) => (sizes.get(name) ?? 0) < size);
}

/** Keeps track of copies that end early, as a source is about to be read. Few need it, so the rest is loaded late. */
export async function beforeReading(context: Context, job: Job): Promise<void> {
  if (job.archived) {
    const isEarlier = isEarlierSource(job.source.key, job.archived.version);
    if (isEarlier) (await import('./short-copies.ts')).markEarlierVersion(context, job.archived.version, job.source);
    return;
  }
  const row = findSource(context.index, familyOf(harnessNamed(job.harness)), job.source.key);
  const known = row && readJob(context.index, row.n);
  if (!known || known.archived) return;
  const now = { ...job, source: accessOf(context, job).latest(job.source) };
  if (hasLostBytes(known.source, now.source) && context.existingArchive())
    await (await import('./short-copies.ts')).noteCut(context, row.n, now);
}
