import { changeSettings } from '../user/settings.ts';
import type { Locations } from './context.ts';
import { demoLocations } from './demo.ts';
import { Engine } from './engine.ts';
import { Follower } from './follower.ts';

interface Running {
  readonly engine: Engine;
  readonly follower: Follower;
  readonly isDemo: boolean;
}

function start(locations: Locations, isDemo: boolean): Running {
  const engine = new Engine(locations, 'always');
  const follower = new Follower(engine);
  void follower.refresh();
  return { engine, follower, isDemo };
}

async function stop({ engine, follower }: Running): Promise<void> {
  await follower.close();
  await engine.close();
}

/** What a window shows: the user's own sessions or the demo, kept current. */
export class Workspace {
  current: Running;
  private readonly own: Locations;

  private constructor(own: Locations, current: Running) {
    this.own = own;
    this.current = current;
  }

  static async open(own: Locations, isDemo: boolean): Promise<Workspace> {
    return new Workspace(own, start(isDemo ? await demoLocations(own.dataDir, Date.now()) : own, isDemo));
  }

  async showDemo(isDemo: boolean): Promise<void> {
    if (isDemo === this.current.isDemo) return;
    const locations = isDemo ? await demoLocations(this.own.dataDir, Date.now()) : this.own;
    const previous = this.current;
    this.current = start(locations, isDemo);
    // Whoever masks secrets in the demo is sharing their screen, and still is when they leave it.
    if (previous.engine.context.settings().maskSecrets)
      changeSettings(locations.dataDir, () => ({ maskSecrets: true }));
    previous.engine.announce();
    await stop(previous);
  }

  close(): Promise<void> {
    return stop(this.current);
  }
}
