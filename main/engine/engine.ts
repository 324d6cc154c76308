import { availableParallelism } from 'node:os';
import { indexRevision, takeOverOf } from '../index/database.ts';
import type { Job } from '../index/source-rows.ts';
import { Analysts, STUDIES } from './analysts.ts';
import { Context, type Locations } from './context.ts';
import { Indexer } from './indexer.ts';
import { bytesOf } from './job-queue.ts';
import { Pool } from './pool.ts';
import { RightOfWay } from './reins.ts';
import { inlineRunner, type Runner, type TaskInput, type TaskName, type TaskOutput } from './tasks.ts';

/**
 * - `always`: nothing slow runs on the calling thread, which serves a window.
 * - `when-worthwhile`: a command does small work itself, sooner than a thread could start.
 * - `never`: for code that is not built, as in tests.
 */
export type Threading = 'always' | 'when-worthwhile' | 'never';

/** Each reader holds a batch in memory, so more would trade the memory limit for little. */
const MAX_READERS = 3;
/** Room for most of a batch to die young, and not be copied from one collection to the next. */
const READER_HEAP = { maxYoungGenerationSizeMb: 96 };
const QUERY_THREADS = 2;
const ANALYST_THREADS = 3;
const WORTH_THREADS = { bytes: 24 * 1024 * 1024, jobs: 300 };
function isWorthThreads(jobs: readonly Job[]): boolean {
  return jobs.length > WORTH_THREADS.jobs || jobs.reduce((sum, job) => sum + bytesOf(job), 0) > WORTH_THREADS.bytes;
}

/** All that a way in (window, command, hook, MCP server) needs, over one data folder. */
export class Engine implements Runner {
  readonly context: Context;
  readonly indexer: Indexer;
  private readonly runner: Runner;
  private readonly analysts: Analysts | undefined;
  private readonly rightOfWay = new RightOfWay();
  private readonly pools: readonly Pool[];
  private readonly listeners = new Set<() => void>();

  constructor(locations: Locations, threading: Threading) {
    this.context = new Context(locations);
    const inline = inlineRunner(this.context);
    const lanes = Math.max(2, Math.min(MAX_READERS, availableParallelism()));
    const [queries, stages] = [new Pool(locations, QUERY_THREADS, { staysReady: true }), new Pool(locations, 2)];
    const readers = new Pool(locations, lanes, { limits: READER_HEAP });
    const threaded = threading === 'always';
    const analyses = Array.from({ length: ANALYST_THREADS }, () => new Pool(locations, 1));
    const spareTime = new Pool(locations, 1, { givesWay: true });
    this.pools = [queries, readers, stages, ...analyses, spareTime];
    this.analysts = threaded ? new Analysts(analyses) : undefined;
    const unhurried: Runner = { run: (name, input) => spareTime.run(name, input, { hold: this.rightOfWay.flag }) };
    this.runner = threaded ? queries : inline;
    this.indexer = new Indexer({
      planner: this.runner,
      readerFor: (jobs) => (threaded || (threading === 'when-worthwhile' && isWorthThreads(jobs)) ? readers : inline),
      stagerFor: (stage, isFirstStep) => {
        if (threaded) return stage.givesWay ? unhurried : stages;
        if (threading === 'never' || (isFirstStep && !readers.hasStarted)) return inline;
        // A command has finished reading by then, so its readers' threads are free and warm. A shared stage
        // needs two of them to itself, and where there is a third, one more would only cost memory.
        return stage.shares || lanes === MAX_READERS ? readers : stages;
      },
      lanes,
      order: threading === 'when-worthwhile' ? 'quickest' : 'as-given',
      onChange: () => this.announce(),
    });
  }

  /** `signal` says that nothing waits for a study any more. */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, signal?: AbortSignal): Promise<TaskOutput<Name>> {
    if (!this.analysts) return this.runner.run(name, input);
    // Only a click asks for this. Pages and searches are also fetched at each change of a live session.
    if (name === 'opening') this.rightOfWay.claim();
    if (!(name in STUDIES)) return this.runner.run(name, input);
    return this.analysts.run(name, input, {
      signal,
      hold: name === 'timelineNotes' ? this.rightOfWay.flag : undefined,
    });
  }

  /** Readies the threads that answer a window. What fails here is told when the user asks for it. */
  async warmUp(): Promise<void> {
    await Promise.allSettled(Array.from({ length: QUERY_THREADS }, () => this.run('rehearse', null)));
  }

  /** Changes when the index or the user's state does, in whichever process. */
  get version(): string {
    const { index } = this.context;
    if (takeOverOf(index)) return 'taken-over';
    return `${indexRevision(index)}.${index.pragma('state.data_version', { simple: true })}`;
  }

  /** Tells the listeners that data or progress may have changed. */
  announce(): void {
    for (const listener of [...this.listeners]) listener();
  }

  /** Returns the way to stop listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Ends all work, and leaves the context open. */
  async halt(): Promise<void> {
    this.indexer.stop();
    this.listeners.clear();
    await Promise.all(this.pools.map((pool) => pool.close()));
  }

  async close(): Promise<void> {
    await this.halt();
    this.context.close();
  }
}
