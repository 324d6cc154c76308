import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { measureFloor } from './floor.ts';
import { filesUnder, writeHistory } from './history/generate.ts';
import { type Folders, runCommand } from './product.ts';
import { duration, megabytes } from './result.ts';

export interface Sizes {
  readonly historyBytes: number;
  readonly longSessionBytes: number;
  readonly manySessions: number;
}

interface History {
  readonly home: string;
  readonly bytes: number;
  readonly floorMs: number;
}

/** What the rows of one run share. Each part is made when a row first needs it. */
export class Trial {
  readonly sizes: Sizes;
  private readonly scratch: string;
  private readonly ownHome: string | undefined;
  private measured: History | undefined;

  constructor(scratch: string, sizes: Sizes, ownHome: string | undefined) {
    this.scratch = scratch;
    this.sizes = sizes;
    this.ownHome = ownHome;
  }

  get summary(): string {
    const { measured } = this;
    return measured ? `History: ${megabytes(measured.bytes)}. Floor: ${duration(measured.floorMs)}.` : '';
  }

  emptyFolder(): string {
    return mkdtempSync(join(this.scratch, 'folder-'));
  }

  async history(): Promise<History> {
    if (this.measured) return this.measured;
    const home = this.ownHome ?? this.emptyFolder();
    if (!this.ownHome) await writeHistory(home, this.sizes.historyBytes);
    const files = filesUnder(home).filter(({ path }) => path.endsWith('.jsonl'));
    if (files.length === 0) throw new Error(`${home} holds no .jsonl file to measure the floor on`);
    const paths = files.map(({ path }) => path);
    // The first pass also fills the system's file cache, which the product then profits from.
    const floorMs = Math.min(measureFloor(paths), measureFloor(paths));
    this.measured = { home, floorMs, bytes: files.reduce((sum, { size }) => sum + size, 0) };
    return this.measured;
  }

  /** The data folder that the `index` row fills and later rows read. */
  async kept(): Promise<Folders> {
    return { home: (await this.history()).home, dataDir: join(this.scratch, 'kept') };
  }

  async indexed(): Promise<Folders> {
    const folders = await this.kept();
    if (!existsSync(folders.dataDir)) await runCommand(folders, 'index');
    return folders;
  }
}
