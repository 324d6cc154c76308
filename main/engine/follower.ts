import { messageOf } from '../../shared/errors.ts';
import type { IndexStatus } from '../../shared/status.ts';
import { HARNESSES } from '../harnesses/registry.ts';
import { takeOverOf } from '../index/database.ts';
import { lockedHarnesses } from '../index/query/problems.ts';
import type { Job } from '../index/source-rows.ts';
import { Scanner } from '../stores/scanner.ts';
import { Coalescer } from './coalesce.ts';
import type { Engine } from './engine.ts';
import { ALL_HARNESSES } from './indexer.ts';
import { PathWatcher } from './path-watcher.ts';
import { withStateBlamed } from './repair.ts';
import { type Occasion, RULES_STAGE, STAGES } from './stages.ts';
import { watchList } from './watch-list.ts';
import { whereaboutsOf } from './whereabouts.ts';

/** Keeps an engine's index current for as long as it runs. While nothing changes, it reads nothing. */
export class Follower {
  private readonly engine: Engine;
  private readonly occasion: Occasion;
  /** By harness and path. */
  private readonly watchers = new Map<string, PathWatcher>();
  private readonly changedFiles = new Map<string, Set<string>>();
  private readonly staleHarnesses = new Set<string>();
  private readonly files = new Coalescer({ delayMs: 25, rest: 1 }, () => this.guard(() => this.planFiles()));
  private readonly folders = new Coalescer({ delayMs: 100, rest: 4 }, () => this.guard(() => this.planFolders()));
  private readonly stages = new Coalescer({ delayMs: 500, rest: 0 }, () => this.guard(() => this.afterReading()));
  /** Apart from the other stages: it can go on for minutes, and a live session must be kept and searchable meanwhile. */
  private readonly rules = new Coalescer({ delayMs: 0, rest: 0 }, () =>
    this.guard(() => this.engine.indexer.runStages([RULES_STAGE])),
  );
  /** A full disk or a lock may have passed by then. */
  private readonly retry = new Coalescer({ delayMs: 60_000, rest: 0 }, () => this.refresh());
  /** A lock that ends without a write wakes no watcher. */
  private readonly locked = new Coalescer({ delayMs: 10_000, rest: 0 }, () =>
    this.guard(async () => this.noteStale(lockedHarnesses(this.engine.context.index))),
  );
  private readonly onFailure: (error: unknown) => void;
  private failure: string | null = null;
  private passes = 0;
  /** Readings of many sources: those under way, and those that are over but that the stages have not got through. */
  private bulkReadings = 0;
  private backlog = 0;
  private closed = false;

  constructor(engine: Engine, onFailure: (error: unknown) => void = () => {}, occasion: Occasion = 'background') {
    this.occasion = occasion;
    this.onFailure = onFailure;
    this.engine = engine;
  }

  get status(): IndexStatus {
    const status = this.engine.indexer.status;
    return {
      ...status,
      phase: status.phase === 'idle' && this.passes > 0 ? 'looking' : status.phase,
      isCatchingUp: this.bulkReadings + this.backlog > 0,
      failure: takeOverOf(this.engine.context.index) ?? this.failure,
    };
  }

  /** Watches what the settings now name, and looks at every store. Call it to begin, and when settings change. */
  async refresh(): Promise<void> {
    this.passes++;
    this.failure = null;
    this.engine.announce();
    await this.guard(async () => {
      await this.watch();
      await this.engine.indexer.refresh(ALL_HARNESSES);
    });
    this.passes--;
    this.backlog++;
    this.stages.request();
    this.engine.announce();
  }

  /** For work that another process has left, as `forget` does. Whatever is being read asks for the stages itself. */
  resumeStages(): void {
    const { phase, isCatchingUp } = this.status;
    if (phase === 'idle' && !isCatchingUp) this.stages.request();
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const coalescer of [this.files, this.folders, this.stages, this.rules, this.retry, this.locked])
      coalescer.stop();
    await Promise.all([...this.watchers.values()].map((watcher) => watcher.close()));
  }

  /** Returns the harnesses that gained a path. */
  private async watch(): Promise<string[]> {
    const { context } = this.engine;
    const { disabledHarnesses } = context.settings();
    const where = whereaboutsOf(context);
    const scanner = new Scanner();
    const unwanted = new Map(this.watchers);
    const gained: string[] = [];
    for (const harness of HARNESSES.filter(({ id }) => !disabledHarnesses.includes(id))) {
      for (const { path, statMs } of watchList(context.index, harness, where, scanner)) {
        const key = `${harness.id} ${statMs} ${path}`;
        unwanted.delete(key);
        if (this.watchers.has(key) || this.closed) continue;
        this.watchers.set(key, new PathWatcher(path, (paths) => this.noteChange(harness.id, paths), statMs));
        gained.push(harness.id);
      }
    }
    for (const key of unwanted.keys()) this.watchers.delete(key);
    await Promise.all([...unwanted.values()].map((watcher) => watcher.close()));
    await Promise.all([...this.watchers.values()].map((watcher) => watcher.ready()));
    return gained;
  }

  private noteChange(harness: string, paths: readonly string[] | undefined): void {
    if (!paths) this.noteStale([harness]);
    // SQLite touches -shm for readers too, so our own reads would wake us.
    for (const path of paths?.filter((changed) => !changed.endsWith('-shm')) ?? []) {
      this.changedFiles.set(path, (this.changedFiles.get(path) ?? new Set<string>()).add(harness));
      this.files.request();
    }
  }

  private noteStale(harnesses: Iterable<string>): void {
    for (const harness of harnesses) {
      this.staleHarnesses.add(harness);
      this.folders.request();
    }
  }

  private async planFiles(): Promise<void> {
    const changed = new Map(this.changedFiles);
    this.changedFiles.clear();
    const { jobs, unplaced } = await this.engine.run('planChanges', [...changed.keys()]);
    for (const path of unplaced) this.noteStale(changed.get(path) ?? []);
    this.read(jobs);
  }

  private async planFolders(): Promise<void> {
    const harnesses = [...this.staleHarnesses];
    this.staleHarnesses.clear();
    this.read(await this.engine.run('plan', harnesses));
  }

  /** Does not wait: the next change must be planned while a long read goes on. */
  private read(jobs: readonly Job[]): void {
    const bulk = Number(jobs.length > 1);
    void this.guard(async () => {
      this.bulkReadings += bulk;
      await this.engine.indexer.read(jobs).finally(() => {
        this.bulkReadings -= bulk;
        this.backlog += bulk;
      });
      this.stages.request();
    });
  }

  private async afterReading(): Promise<void> {
    const { backlog } = this;
    this.noteStale(await this.watch());
    if (lockedHarnesses(this.engine.context.index).length > 0) this.locked.request();
    await this.engine.indexer.runStages(STAGES, this.occasion).finally(() => this.rules.request());
    this.backlog -= backlog;
    this.engine.announce();
  }

  private async guard(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      if (this.closed) return;
      const error = withStateBlamed(thrown, this.engine.context.locations.dataDir);
      this.failure = messageOf(error);
      this.retry.request();
      this.onFailure(error);
      this.engine.announce();
    }
  }
}
