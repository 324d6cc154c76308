import { messageOf } from '../../shared/errors.ts';
import { changeSettings } from '../user/settings.ts';
import { Coalescer } from './coalesce.ts';
import type { Locations } from './context.ts';
import { demoLocations } from './demo.ts';
import { Engine, type Threading } from './engine.ts';
import { Follower } from './follower.ts';
import { callsForNewStart, closeAndRepair } from './repair.ts';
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
  /** Why the last new start failed. `current` is closed until one succeeds. */
  startFailure: string | undefined;

  private readonly manner: Manner;
  private repairing: Promise<void> | undefined;
  private readonly retry = new Coalescer({ delayMs: 10_000, rest: 0 }, () => this.ready().catch(() => {}));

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

  /** Hears of every failure, and starts again if a database is damaged or has been replaced. */
  noteFailure(error: unknown): void {
    if (callsForNewStart(this.current.engine, error)) this.startAgain(error);
  }

  /** Resolves when `current` can be used. */
  async ready(): Promise<void> {
    if (this.current.engine.context.isOutdated) this.startAgain();
    await this.repairing;
  }

  async close(): Promise<void> {
    this.retry.stop();
    await this.repairing?.catch(() => {});
    return stop(this.current);
  }

  private startAgain(fault?: unknown): void {
    if (this.repairing) return;
    this.repairing = this.replaceCurrent(fault).finally(() => {
      this.repairing = undefined;
    });
    this.repairing.catch((error: unknown) => {
      this.startFailure = messageOf(error);
      this.retry.request();
    });
  }

  private async replaceCurrent(fault: unknown): Promise<void> {
    const { engine, follower } = this.current;
    await follower.close();
    await closeAndRepair(engine, fault);
    this.current = this.start(engine.context.locations);
    this.startFailure = undefined;
  }

  private start(locations: Locations): Running {
    const engine = new Engine(locations, this.manner.threading);
    const follower = new Follower(engine, (error) => this.noteFailure(error), this.manner.occasion);
    const refreshed = follower.refresh();
    if (this.manner.threading === 'always') void refreshed.then(() => engine.warmUp());
    return { engine, follower, isDemo: locations.dataDir !== this.own.dataDir };
  }
}
