import type { ResourceLimits } from 'node:worker_threads';
import type Tinypool from 'tinypool';
import { NotFoundError, UserError } from '../../shared/errors.ts';
import type { Locations } from './context.ts';
import type { Reins } from './reins.ts';
import type { Runner, TaskInput, TaskName, TaskOutput } from './tasks.ts';

export interface WorkerRequest {
  readonly locations: Locations;
  readonly givesWay: boolean;
  readonly name: TaskName;
  readonly input: TaskInput<TaskName>;
  readonly reins: Reins | undefined;
}

export type WorkerReply =
  | { readonly output: unknown }
  | { readonly refusal: string; readonly notFound: boolean }
  | { readonly fault: { readonly message: string; readonly stack?: string; readonly code?: string } };

interface PoolOptions {
  readonly limits?: ResourceLimits;
  /** Its threads leave the processor to any other work. */
  readonly givesWay?: boolean;
  /** Its threads stay when idle, since someone waits for each task. */
  readonly staysReady?: boolean;
}

const IDLE_MS = 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs tasks on worker threads, which start when first needed. */
export class Pool implements Runner {
  readonly size: number;
  private readonly locations: Locations;
  private readonly options: PoolOptions;
  private threads: Promise<Tinypool> | undefined;
  private closed = false;

  constructor(locations: Locations, size: number, options: PoolOptions = {}) {
    this.locations = locations;
    this.size = size;
    this.options = options;
  }

  get hasStarted(): boolean {
    return this.threads !== undefined;
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>, reins?: Reins): Promise<TaskOutput<Name>> {
    this.refuseIfClosed();
    this.threads ??= this.start();
    const givesWay = this.options.givesWay === true;
    const request: WorkerRequest = { locations: this.locations, givesWay, name, input, reins };
    const threads = await this.threads;
    this.refuseIfClosed();
    const reply: WorkerReply = await threads.run(request).catch((error: unknown) => {
      // Closing ends the threads under their tasks, which is no fault of theirs.
      this.refuseIfClosed();
      throw error;
    });
    if ('refusal' in reply) throw reply.notFound ? new NotFoundError(reply.refusal) : new UserError(reply.refusal);
    if ('fault' in reply) throw Object.assign(new Error(reply.fault.message), reply.fault);
    return reply.output as TaskOutput<Name>;
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.threads)?.destroy();
  }

  private refuseIfClosed(): void {
    if (this.closed) throw new UserError('Carryover is closing.');
  }

  private async start(): Promise<Tinypool> {
    const { Tinypool: Threads } = await import('tinypool');
    const threads = new Threads({
      // The build puts every chunk beside the worker's entry.
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 1,
      maxThreads: this.size,
      idleTimeout: this.options.staysReady ? LONGEST_TIMER_MS : IDLE_MS,
      useAtomics: false,
      resourceLimits: this.options.limits,
    });
    // A worker that dies with a task rejects that task. One that dies idle is replaced, and is no reason to exit.
    threads.on('error', () => {});
    return threads;
  }
}
