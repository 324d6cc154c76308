import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { codeOf } from '../../shared/errors.ts';
import { parseJson } from '../../shared/json.ts';
import type { Problem } from '../../shared/records.ts';
import { describeFailure, mayPass } from './failures.ts';
import { LineSplitter } from './lines.ts';
import type { FilePart, LinePick } from './source.ts';

export interface Remembered {
  readonly stamp: string;
  readonly value: unknown;
  readonly failure?: string;
}

/** Keeps what was worked out from files' contents, from one pass to the next. */
export interface ScanMemory {
  get(key: string): Remembered | undefined;
  set(key: string, remembered: Remembered): void;
}

export interface Listing {
  readonly files: readonly string[];
  readonly folders: readonly string[];
}

const ABSENT = new Set(['ENOENT', 'ENOTDIR']);

/** Looks at folders for one pass of discovery. Nothing here throws: what cannot be read becomes a problem. */
export class Scanner {
  readonly problems: Problem[] = [];
  private readonly memory: ScanMemory;

  constructor(memory: ScanMemory = new Map()) {
    this.memory = memory;
  }

  /** Names of regular files and of folders, sorted, with links followed. Pipes and devices are left out. */
  list(folder: string): Listing {
    const files: string[] = [];
    const folders: string[] = [];
    const entries: Dirent[] = this.attempt(folder, () => readdirSync(folder, { withFileTypes: true })) ?? [];
    for (const entry of entries) {
      const target = entry.isSymbolicLink() ? this.stat(join(folder, entry.name)) : entry;
      if (target?.isFile()) files.push(entry.name);
      else if (target?.isDirectory()) folders.push(entry.name);
    }
    return { files: files.sort(), folders: folders.sort() };
  }

  /** Paths of the files in a folder and in up to `depth` levels of folders below it, each folder once. */
  walk(folder: string, depth: number, enter: (name: string) => boolean = () => true): string[] {
    const found: string[] = [];
    const seen = new Set<string>();
    const visit = (path: string, left: number): void => {
      const stats = this.stat(path);
      if (!stats?.isDirectory()) return;
      // Some network file systems give every folder the inode 0.
      const identity = stats.ino > 0 ? `${stats.dev}:${stats.ino}:${stats.birthtimeMs}` : path;
      if (seen.has(identity)) return;
      seen.add(identity);
      const { files, folders } = this.list(path);
      for (const name of files) found.push(path + sep + name);
      if (left > 0) for (const name of folders) if (enter(name)) visit(path + sep + name, left - 1);
    };
    visit(folder, depth);
    return found;
  }

  stat(path: string): Stats | undefined {
    return this.attempt(path, () => statSync(path, { throwIfNoEntry: false }));
  }

  /** The part for a regular file, or nothing where there is none: spread it into a list of parts. */
  file(part: Omit<FilePart, 'size' | 'modifiedAt'>): FilePart[] {
    const stats = this.stat(part.path);
    return stats?.isFile() ? [{ ...part, size: stats.size, modifiedAt: stats.mtimeMs, inode: stats.ino }] : [];
  }

  /** Changes when a file or its SQLite `-wal` does. Undefined when there is no such file. */
  fileStamp(path: string): { readonly stamp: string; readonly modifiedAt: number } | undefined {
    const stats = this.stat(path);
    if (!stats?.isFile()) return undefined;
    const wal = this.stat(`${path}-wal`);
    return {
      stamp: `${stats.size}:${stats.mtimeMs}:${wal?.size ? `${wal.size}:${wal.mtimeMs}` : ''}`,
      modifiedAt: Math.max(stats.mtimeMs, wal?.size ? wal.mtimeMs : 0),
    };
  }

  /**
   * Works something out from a file's content, and again only after the file (or its SQLite `-wal`) has changed.
   * `read` is given its last result, to spare work. The result must survive JSON. Undefined when the file is missing
   * or `read` throws.
   */
  remember<Value>(path: string, purpose: string, read: (previous: Value | undefined) => Value): Value | undefined {
    const stamp = this.fileStamp(path)?.stamp;
    if (stamp === undefined) return undefined;
    const key = `${purpose}:${path}`;
    let known = this.memory.get(key);
    if (known?.stamp !== stamp) {
      try {
        known = { stamp, value: read(known?.value as Value | undefined) };
        this.memory.set(key, known);
      } catch (error) {
        // What was known before still stands: a store that is busy or damaged has not been emptied.
        known = { stamp, value: known?.value, failure: describeFailure(error) };
        if (!mayPass(error)) this.memory.set(key, known);
      }
    }
    if (known.failure) this.problems.push({ path, message: known.failure });
    return known.value as Value | undefined;
  }

  /** Sorts the lines of a shared JSON Lines file by the session that each belongs to, for `excerpt` parts. */
  linesByOwner(path: string, ownerOf: (value: unknown) => string | undefined): ReadonlyMap<string, LinePick[]> {
    const entries = this.remember(path, 'lines-by-owner', () => {
      const picks = new Map<string, LinePick[]>();
      for (const { line, offset, bytes, text } of new LineSplitter().push(readFileSync(path))) {
        const owner = ownerOf(parseJson(text));
        if (owner === undefined) continue;
        const owned = picks.get(owner) ?? [];
        owned.push([line, offset, bytes]);
        picks.set(owner, owned);
      }
      return [...picks];
    });
    return new Map(entries);
  }

  private attempt<Value>(path: string, act: () => Value): Value | undefined {
    try {
      return act();
    } catch (error) {
      if (!ABSENT.has(codeOf(error) ?? '')) this.problems.push({ path, message: describeFailure(error) });
      return undefined;
    }
  }
}
