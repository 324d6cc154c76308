import { realpathSync, type Stats, statSync } from 'node:fs';
import type { AsyncSubscription } from '@parcel/watcher';

const STAT_MS = 1000;
/** How often a folder that cannot be watched is looked through. */
const POLL_MS = 5000;

/** `paths` is absent when all that is known is that something may have changed. */
export type ChangeListener = (paths?: readonly string[]) => void;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function signatureOf(stats: Stats | undefined): string {
  if (!stats) return 'absent';
  return stats.isDirectory() ? `folder ${stats.ino} ${stats.birthtimeMs}` : `${stats.size} ${stats.mtimeMs}`;
}

/** Network shares and WSL's mounts of another system's disks accept a watch and then say nothing. */
function isSilent(path: string): boolean {
  return /^(\\\\|\/mnt\/[a-z]\/)/.test(path);
}

/** Watches one path, which can be a file, a folder, or not there yet. */
export class PathWatcher {
  private readonly path: string;
  private readonly onChange: ChangeListener;
  private readonly timer: NodeJS.Timeout;
  private signature: string;
  private subscription: Promise<AsyncSubscription | undefined> = Promise.resolve(undefined);
  private poller: NodeJS.Timeout | undefined;

  constructor(path: string, onChange: ChangeListener, statMs: number = STAT_MS) {
    this.path = path;
    this.onChange = onChange;
    const stats = statOf(path);
    this.signature = signatureOf(stats);
    if (stats?.isDirectory()) this.subscription = this.subscribe();
    this.timer = setInterval(() => this.check(), statMs);
  }

  /** From then on, no change is missed. */
  async ready(): Promise<void> {
    await this.subscription;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.unsubscribe(this.subscription);
  }

  private check(): void {
    const stats = statOf(this.path);
    if (signatureOf(stats) === this.signature) return;
    this.signature = signatureOf(stats);
    this.subscription = this.unsubscribe(this.subscription).then(async () => {
      const subscription = stats?.isDirectory() ? await this.subscribe() : undefined;
      this.onChange(stats?.isFile() ? [this.path] : undefined);
      return subscription;
    });
  }

  private async subscribe(): Promise<AsyncSubscription | undefined> {
    try {
      if (isSilent(this.path)) return this.poll();
      const { subscribe } = (await import('@parcel/watcher')).default;
      const real = realpathSync(this.path);
      // Naming the backend keeps the library from looking for Watchman.
      const backend = ({ linux: 'inotify', darwin: 'fs-events', win32: 'windows' } as const)[
        process.platform as 'linux'
      ];
      const subscription = await subscribe(
        real,
        (error, events) => {
          this.onChange(error ? undefined : events.map(({ path }) => this.path + path.slice(real.length)));
          if (backend === 'inotify' && events?.some(isNewFolder)) this.resubscribe();
        },
        { backend },
      );
      return subscription;
    } catch {
      return this.poll();
    }
  }

  /** inotify misses folders that are made inside a new folder before its watch is set, as `mkdir -p` does. */
  private resubscribe(): void {
    this.signature = 'stale';
  }

  private poll(): undefined {
    this.poller = setInterval(() => this.onChange(), POLL_MS);
    return undefined;
  }

  private async unsubscribe(subscription: PathWatcher['subscription']): Promise<void> {
    // The folder may be gone, and its watch with it.
    await (await subscription)?.unsubscribe().catch(() => {});
    clearInterval(this.poller);
  }
}

function isNewFolder(event: { readonly type: string; readonly path: string }): boolean {
  return event.type === 'create' && statOf(event.path)?.isDirectory() === true;
}
