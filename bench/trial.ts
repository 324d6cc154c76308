import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { measureFloor } from './floor.ts';
import { filesUnder, writeHistory, writeLongSession, writeManySessions } from './history/generate.ts';
import { type Folders, runCommand } from './product.ts';
import { megabytes } from './result.ts';

export interface Sizes {
  readonly historyBytes: number;
  readonly longSessionBytes: number;
  readonly manySessions: number;
}

interface History {
  readonly home: string;
  readonly bytes: number;
  readonly paths: readonly string[];
}

interface LongSession {
  readonly folders: Folders;
  /** Of the command that indexed it. */
  readonly peakBytes: number;
  addPrompt(text: string): void;
}

/** What the rows of one run share. Each part is made when a row first needs it. */
export class Trial {
  readonly sizes: Sizes;
  private readonly scratch: string;
  private readonly ownHome: string | undefined;
  private measured: History | undefined;
  private long: LongSession | undefined;
  private many: Folders | undefined;

  constructor(scratch: string, sizes: Sizes, ownHome: string | undefined) {
    this.scratch = scratch;
    this.sizes = sizes;
    this.ownHome = ownHome;
  }

  get summary(): string {
    const { measured } = this;
    return measured ? `History: ${megabytes(measured.bytes)}.` : '';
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
    // This fills the system's file cache, for the floor and the product alike.
    measureFloor(paths);
    this.measured = { home, paths, bytes: files.reduce((sum, { size }) => sum + size, 0) };
    return this.measured;
  }

  /** A machine's speed drifts, so the floor is the mean of one pass just before the work and one just after. */
  async withFloor<Value>(work: () => Promise<Value>): Promise<[Value, floorMs: number]> {
    const { paths } = await this.history();
    const before = measureFloor(paths);
    return [await work(), (before + measureFloor(paths)) / 2];
  }

  async longSession(): Promise<LongSession> {
    if (this.long) return this.long;
    const folders = { home: this.emptyFolder(), dataDir: this.emptyFolder() };
    const addPrompt = writeLongSession(folders.home, this.sizes.longSessionBytes);
    const { peakBytes } = await runCommand(folders, 'index');
    this.long = { folders, addPrompt, peakBytes };
    return this.long;
  }

  async manySessions(): Promise<Folders> {
    if (this.many) return this.many;
    const folders = { home: this.emptyFolder(), dataDir: this.emptyFolder() };
    await writeManySessions(folders.home, this.sizes.manySessions);
    await runCommand(folders, 'index');
    this.many = folders;
    return folders;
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
