import { groupBy } from '../../shared/group-by.ts';
import type { Job } from '../index/source-rows.ts';
import { isFilePart } from '../stores/source.ts';

/** A batch is worth a message to a worker, and is over soon enough for the list to fill smoothly. */
const BATCH = { bytes: 8 * 1024 * 1024, jobs: 32 };
/** Among more, looking for another harness's sources costs more than compiling does. */
const MOST_KEPT_APART = 5000;

export function bytesOf(job: Job): number {
  return job.source.parts.reduce(
    (sum, part) => sum + (isFilePart(part) && part.format !== 'opaque' ? part.size : 0),
    0,
  );
}

/**
 * - `as-given`: for a window, whose list fills newest first.
 * - `quickest`: for a command, which shows no list meanwhile. Large sources come first, so that the readers end together, and
 *   each reader keeps to a harness of its own, so that one thread compiles that decoder and not all.
 */
export type JobOrder = 'as-given' | 'quickest';

function largestFirstByHarness(jobs: readonly Job[]): Job[] {
  const sized = jobs.map((job) => ({ job, bytes: bytesOf(job) })).sort((a, b) => b.bytes - a.bytes);
  return [...groupBy(sized, ({ job }) => job.harness).values()].flat().map(({ job }) => job);
}

/** Sources that wait to be read, each once, and never one that is being read. */
export class JobQueue {
  private waiting = new Map<string, Job>();
  /** The harness of each. */
  private readonly running = new Map<string, string>();
  private readonly order: JobOrder;

  constructor(order: JobOrder = 'as-given') {
    this.order = order;
  }

  get size(): number {
    return this.waiting.size + this.running.size;
  }

  /** Puts the jobs first: what changed last is what the user is looking at. */
  add(jobs: readonly Job[]): void {
    const added = (this.order === 'quickest' ? largestFirstByHarness(jobs) : jobs).map((job) => {
      const { key } = job.source;
      return [key, (job.isFollowUp && this.waiting.get(key)) || job] as const;
    });
    this.waiting = new Map([...added, ...this.waiting, ...added]);
  }

  take(): Job[] {
    const keepsApart = this.order === 'quickest' && this.waiting.size <= MOST_KEPT_APART;
    const batch = keepsApart ? this.takeExcept(new Set(this.running.values())) : [];
    return batch.length > 0 ? batch : this.takeExcept(new Set());
  }

  finish(batch: readonly Job[]): void {
    for (const job of batch) this.running.delete(job.source.key);
  }

  private takeExcept(harnesses: ReadonlySet<string>): Job[] {
    const batch: Job[] = [];
    let bytes = 0;
    for (const [key, job] of this.waiting) {
      if (harnesses.has(job.harness) || this.running.has(key)) continue;
      bytes += bytesOf(job);
      if (batch.length === BATCH.jobs || (batch.length > 0 && bytes > BATCH.bytes)) break;
      batch.push(job);
      this.waiting.delete(key);
      this.running.set(key, job.harness);
    }
    return batch;
  }
}
