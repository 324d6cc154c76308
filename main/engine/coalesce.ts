/**
 * Runs `work` soon after `request`, one run at a time, however many requests come. It rests after a run for
 * `rest` times as long as the run took, which bounds its share of the processor.
 */
export class Coalescer {
  private readonly work: () => Promise<void>;
  private readonly pace: { readonly delayMs: number; readonly rest: number };
  private timer: NodeJS.Timeout | undefined;
  private running = false;
  private requested = false;
  private stopped = false;

  /** `work` must not reject. */
  constructor(pace: Coalescer['pace'], work: () => Promise<void>) {
    this.pace = pace;
    this.work = work;
  }

  request(): void {
    this.requested = true;
    if (!this.running) this.schedule(this.pace.delayMs);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private schedule(delay: number): void {
    if (!this.stopped) this.timer ??= setTimeout(() => void this.run(), delay);
  }

  private async run(): Promise<void> {
    this.timer = undefined;
    if (!this.requested) return;
    this.requested = false;
    this.running = true;
    const start = performance.now();
    await this.work();
    this.running = false;
    this.schedule(Math.max(this.pace.delayMs, (performance.now() - start) * this.pace.rest));
  }
}
