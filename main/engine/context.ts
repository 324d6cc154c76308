import { existsSync, statSync } from 'node:fs';
import { pricingStamp } from '../analysis/price-table.ts';
import type { Pricer } from '../analysis/prices.ts';
import { archivePath, openArchive } from '../archive/database.ts';
import { type Opening, openIndex } from '../index/database.ts';
import type { Database } from '../stores/sqlite.ts';
import { readSettings, type Settings } from '../user/settings.ts';
import { openState } from '../user/state.ts';

/** Plain data, so that a worker thread can open the same context. */
export interface Locations {
  readonly home: string;
  readonly dataDir: string;
  /** The variables that move harnesses' stores. Empty when `home` is not the user's own. */
  readonly storeEnv: Readonly<Record<string, string | undefined>>;
  /** The environment forbids copies, whatever the settings say. */
  readonly archiveOff?: boolean;
}

/** No other file can get this number for as long as we keep this one open. */
function inodeOf({ name }: Database): bigint | undefined {
  return statSync(name, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** One thread's handles on the data folder. */
export class Context {
  readonly locations: Locations;
  readonly state: Database;
  readonly index: Database;
  private readonly inodes = new Map<Database, bigint | undefined>();
  private openedArchive: Database | undefined;
  private loadedPricer: Pricer | undefined;

  constructor(locations: Locations, opening: Opening = 'first') {
    this.locations = locations;
    this.state = this.noted(openState(locations.dataDir));
    try {
      this.index = this.noted(openIndex(locations.dataDir, opening));
    } catch (error) {
      this.state.close();
      throw error;
    }
  }

  /** Read anew each time, since another process can change them. */
  settings(): Settings {
    return readSettings(this.locations.dataDir);
  }

  /** The price table is a megabyte of code, which most commands never need. */
  async pricer(): Promise<Pricer> {
    const { Pricer } = await import('../analysis/prices.ts');
    const { prices } = this.settings();
    if (this.loadedPricer?.stamp !== pricingStamp(prices)) this.loadedPricer = new Pricer(prices);
    return this.loadedPricer;
  }

  archive(): Database {
    this.openedArchive ??= this.noted(openArchive(this.locations.dataDir));
    return this.openedArchive;
  }

  /** There is no archive until something has been kept. */
  existingArchive(): Database | undefined {
    return this.openedArchive || existsSync(archivePath(this.locations.dataDir)) ? this.archive() : undefined;
  }

  /** Another process has mended a database, or the user has deleted one. What is written to the old file is lost. */
  get isOutdated(): boolean {
    return [...this.inodes].some(([db, inode]) => !db.open || inodeOf(db) !== inode);
  }

  close(): void {
    this.openedArchive?.close();
    this.index.close();
    this.state.close();
  }

  private noted(db: Database): Database {
    this.inodes.set(db, inodeOf(db));
    return db;
  }
}
