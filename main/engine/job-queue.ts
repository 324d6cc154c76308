import type { Job } from '../index/source-rows.ts';
import { isFilePart } from '../stores/source.ts';

/** A batch is worth a message to a worker, and is over soon enough for the list to fill smoothly. */
const BATCH = { bytes: 8 * 1024 * 1024, jobs: 32 };

export function bytesOf(job: Job): number {
  return job.source.parts.reduce(
    (sum, part) => sum + (isFilePart(part) && part.format !== 'opaque' ? part.size : 0),
    0,
  );
}

/** Sources that wait to be read, each once, and never one that is being read. */
export class JobQueue {
  private waiting = new Map<string, Job>();
  private readonly running = new Set<string>();

  get size(): number {
    return this.waiting.size + this.running.size;
  }

  /** Puts the jobs first: what changed last is what the user is looking at. */
  add(jobs: readonly Job[]): void {
    const added = jobs.map((job) => {
      const { key } = job.source;
      return [key, (job.isFollowUp && this.waiting.get(key)) || job] as const;
    });
    this.waiting = new Map([...added, ...this.waiting, ...added]);
  }

  take(): Job[] {
    const batch: Job[] = [];
    let bytes = 0;
    for (const [key, job] of this.waiting) {
      if (this.running.has(key)) continue;
      bytes += bytesOf(job);
      if (batch.length === BATCH.jobs || (batch.length > 0 && bytes > BATCH.bytes)) break;
      batch.push(job);
      this.waiting.delete(key);
      this.running.add(key);
    }
    return batch;
  }

  finish(batch: readonly Job[]): void {
    for (const job of batch) this.running.delete(job.source.key);
  }
}
