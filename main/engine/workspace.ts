import { isCorruption } from '../user/own-database.ts';
import { changeSettings } from '../user/settings.ts';
import type { Locations } from './context.ts';
import { demoLocations } from './demo.ts';
import { Engine, type Threading } from './engine.ts';
import { Follower } from './follower.ts';
import { closeAndRepair } from './repair.ts';
import type { Occasion } from './stages.ts';

interface Running {
  readonly engine: Engine;
  readonly follower: Follower;
  readonly isDemo: boolean;
}

interface Manner {
  readonly occasion: Occasion;
  readonly threading: Threading;
}

const BEHIND_A_WINDOW: Manner = { occasion: 'background', threading: 'always' };

async function stop({ engine, follower }: Running): Promise<void> {
  await follower.close();
  await engine.close();
}

/** What a window shows, or `watch` follows: the user's own sessions or the demo, kept current. */
export class Workspace {
  current: Running;
  readonly own: Locations;

  private readonly manner: Manner;
  private repairing: Promise<void> | undefined;

  private constructor(own: Locations, shown: Locations, manner: Manner) {
    this.manner = manner;
    this.own = own;
    this.current = this.start(shown);
  }

  static async open(own: Locations, isDemo: boolean, manner: Manner = BEHIND_A_WINDOW): Promise<Workspace> {
    return new Workspace(own, isDemo ? await demoLocations(own.dataDir, Date.now()) : own, manner);
  }

  async showDemo(isDemo: boolean): Promise<void> {
    if (isDemo === this.current.isDemo) return;
    const locations = isDemo ? await demoLocations(this.own.dataDir, Date.now()) : this.own;
    const previous = this.current;
    this.current = this.start(locations);
    // Whoever masks secrets in the demo is sharing their screen, and still is when they leave it.
    if (previous.engine.context.settings().maskSecrets)
      changeSettings(locations.dataDir, () => ({ maskSecrets: true }));
    previous.engine.announce();
    await stop(previous);
  }

  /** Hears of every failure, and starts again on a new index if a database is damaged. */
  noteFailure(error: unknown): void {
    if (isCorruption(error)) this.startAgain();
  }

  /** Resolves when `current` can be used. */
  async ready(): Promise<void> {
    if (this.current.engine.context.isOutdated) this.startAgain();
    await this.repairing;
  }

  async close(): Promise<void> {
    await this.repairing;
    return stop(this.current);
  }

  private startAgain(): void {
    const { engine, follower } = this.current;
    this.repairing ??= follower.close().then(async () => {
      await closeAndRepair(engine);
      this.current = this.start(engine.context.locations);
      this.repairing = undefined;
    });
  }

  private start(locations: Locations): Running {
    const engine = new Engine(locations, this.manner.threading);
    const follower = new Follower(engine, (error) => this.noteFailure(error), this.manner.occasion);
    const refreshed = follower.refresh();
    if (this.manner.threading === 'always') void refreshed.then(() => engine.warmUp());
    return { engine, follower, isDemo: locations.dataDir !== this.own.dataDir };
  }
}
