import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import type { Progress, ReadingStatus } from '../../shared/status.ts';
import { HARNESSES } from '../harnesses/registry.ts';
import type { Job } from '../index/source-rows.ts';
import { type JobOrder, JobQueue } from './job-queue.ts';
import type { Occasion, Stage } from './stages.ts';
import type { Runner } from './tasks.ts';

export interface IndexerOptions {
  /** Looks at the stores. It must not queue behind reading. */
  readonly planner: Runner;
  /** Chooses who reads these sources. */
  readonly readerFor: (jobs: readonly Job[]) => Runner;
  /** Chooses who does a stage's step. Most stages end with their first. */
  readonly stagerFor: (stage: Stage, isFirstStep: boolean) => Runner;
  readonly lanes: number;
  readonly order: JobOrder;
  readonly onChange: () => void;
}

export const ALL_HARNESSES = HARNESSES.map(({ id }) => id);
const IN_PROJECTS = HARNESSES.filter((harness) => harness.livesInProjects).map(({ id }) => id);

/** The data folder is at fault, not the source that was being read. */
function isOurOwnFault(error: unknown): boolean {
  return error instanceof UserError || /^SQLITE_(?!CONSTRAINT|TOOBIG)/.test(codeOf(error) ?? '');
}

/** One failure must not leave the other work running unwatched. */
async function anyOnceAllEnd(work: readonly Promise<boolean>[]): Promise<boolean> {
  await Promise.allSettled(work);
  return (await Promise.all(work)).includes(true);
}

/** Keeps the index up to date: plans, reads changed sources in parallel, then runs the later stages. */
export class Indexer {
  /** Of the stores' content, since this indexer was made. */
  bytesRead = 0;
  private readonly options: IndexerOptions;
  private readonly queue: JobQueue;
  private readonly lanes = new Set<Promise<void>>();
  private readonly stages = new Map<string, Progress>();
  private looking = 0;
  private done = 0;
  private fault: unknown;
  private stopped = false;

  constructor(options: IndexerOptions) {
    this.options = options;
    this.queue = new JobQueue(options.order);
  }

  get status(): ReadingStatus {
    const { size } = this.queue;
    return {
      phase: size > 0 ? 'reading' : this.looking > 0 ? 'looking' : 'idle',
      sources: { done: this.done, total: this.done + size },
      stages: Object.fromEntries(this.stages),
    };
  }

  /** Looks at these harnesses' stores, and resolves when what had changed has been read. */
  async refresh(harnessIds: readonly string[] = ALL_HARNESSES): Promise<void> {
    const changed = await this.planAndRead(harnessIds);
    // What was just read can name projects that were not known a moment ago.
    if (changed && IN_PROJECTS.some((id) => harnessIds.includes(id))) await this.planAndRead(IN_PROJECTS);
  }

  async read(jobs: readonly Job[]): Promise<void> {
    this.queue.add(jobs);
    const reader = this.options.readerFor(jobs);
    while (this.lanes.size < this.options.lanes) {
      const batch = this.queue.take();
      if (batch.length === 0) break;
      const lane: Promise<void> = this.runLane(reader, batch, () => this.lanes.delete(lane));
      this.lanes.add(lane);
    }
    this.options.onChange();
    while (this.lanes.size > 0) await Promise.all(this.lanes);
    this.done = 0;
    const { fault } = this;
    this.fault = undefined;
    if (fault) throw fault;
  }

  /** Runs the stages side by side until none has work left. */
  async runStages(stages: readonly Stage[], occasion: Occasion = 'background'): Promise<void> {
    const needsPlan = await anyOnceAllEnd(stages.map((stage) => this.runStage(stage, occasion)));
    if (this.stopped || !needsPlan) return;
    await this.refresh();
    await this.runStages(stages, occasion);
  }

  stop(): void {
    this.stopped = true;
  }

  private async planAndRead(harnessIds: readonly string[]): Promise<boolean> {
    this.looking++;
    const jobs = await this.options.planner.run('plan', harnessIds).finally(() => this.looking--);
    await this.read(jobs);
    return jobs.length > 0;
  }

  private async runLane(reader: Runner, first: Job[], leave: () => void): Promise<void> {
    for (let batch = first; batch.length > 0; batch = this.stopped ? [] : this.queue.take()) {
      await this.readBatch(reader, batch);
      this.queue.finish(batch);
      this.done += batch.length;
      this.options.onChange();
    }
    leave();
  }

  private async readBatch(reader: Runner, batch: Job[]): Promise<void> {
    try {
      const bytes = await reader.run('indexSources', batch);
      this.bytesRead += bytes;
    } catch (error) {
      // One source that kills its worker must not cost the others of its batch.
      const [job] = batch;
      if (!job || this.stopped || isOurOwnFault(error) || job.failure !== undefined) this.fault ??= error;
      else if (batch.length > 1) for (const each of batch) await this.readBatch(reader, [each]);
      else await this.readBatch(reader, [{ ...job, failure: messageOf(error) }]);
    }
  }

  /** True when the stores are to be looked at again. */
  private async runStage(stage: Stage, occasion: Occasion): Promise<boolean> {
    const length = stage.shares?.[occasion] ?? 1;
    try {
      return await anyOnceAllEnd(Array.from({ length }, (_, share) => this.runShare(stage, occasion, share)));
    } finally {
      this.stages.delete(stage.name);
      this.options.onChange();
    }
  }

  private async runShare(stage: Stage, occasion: Occasion, share: number): Promise<boolean> {
    let needsPlan = false;
    for (let isFirst = true; !this.stopped; isFirst = false) {
      const { done, total, ...step } = await stage.step(this.options.stagerFor(stage, isFirst), occasion, share);
      needsPlan ||= step.needsPlan === true;
      if (done >= total || step.isOver) break;
      this.stages.set(stage.name, { done, total });
      this.options.onChange();
    }
    return needsPlan;
  }
}
