import { isAbsolute, resolve } from 'node:path';
import { messageOf } from '../../shared/errors.ts';
import type { Problem } from '../../shared/records.ts';
import type { Harness, Place } from '../harnesses/harness.ts';
import { fileBytes } from '../stores/access.ts';
import { withoutByteOrderMark } from '../stores/lines.ts';
import { type ScanMemory, Scanner } from '../stores/scanner.ts';
import type { Source } from '../stores/source.ts';

export interface Whereabouts {
  readonly place: Place;
  /** Homes, folders and files that the user added. */
  readonly addedPaths: readonly string[];
  /** The folders that indexed sessions worked in. */
  readonly projects: readonly string[];
}

export interface Discovery {
  /** Every place that was looked at. */
  readonly roots: readonly { readonly path: string; readonly exists: boolean }[];
  readonly sources: readonly Source[];
  readonly problems: Problem[];
}

const HEAD_BYTES = 64 * 1024;
const STORE_FILE = /\.(jsonl?|md|db|sqlite|vscdb|zstd?|gz)$/;

/** The folders in which a harness's store can be. An added folder can be a home, or a store itself. */
export function rootsOf(harness: Harness, where: Whereabouts, scanner: Scanner): string[] {
  return [...placedRoots(harness, where, scanner).keys()];
}

function placedRoots(harness: Harness, where: Whereabouts, scanner: Scanner): Map<string, Place> {
  const addedFolders = where.addedPaths.filter((path) => scanner.stat(path)?.isDirectory());
  const places = [where.place, ...addedFolders.map((home) => ({ home, env: {} }))];
  const projects = harness.livesInProjects ? where.projects.filter((path) => isAbsolute(path)) : [];
  const roots = new Map<string, Place>();
  const add = (path: string, place: Place): void => {
    if (!roots.has(resolve(path))) roots.set(resolve(path), place);
  };
  for (const place of places) for (const path of harness.roots(place, scanner)) add(path, place);
  for (const path of [...addedFolders, ...projects]) add(path, where.place);
  return roots;
}

/** Finds one harness's sources. */
export function discover(harness: Harness, where: Whereabouts, memory: ScanMemory): Discovery {
  const scanner = new Scanner(memory);
  const addedFiles = where.addedPaths.filter((path) => scanner.stat(path)?.isFile());
  const places = placedRoots(harness, where, scanner);
  const roots = [...places.keys()].map((path) => ({ path, exists: scanner.stat(path) !== undefined }));
  const guarded = (path: string, find: () => Source[]): Source[] => {
    try {
      return find();
    } catch (error) {
      scanner.problems.push({ path, message: `Could not be searched: ${messageOf(error)}` });
      return [];
    }
  };
  const adopt = (path: string): Source[] => guarded(path, () => adoptFile(harness, path, scanner));
  const sources = [
    ...roots.flatMap(({ path, exists }) =>
      exists ? guarded(path, () => harness.discover(path, scanner, places.get(path) ?? where.place)) : [],
    ),
    ...addedFiles.flatMap(adopt),
  ];
  // A folder that someone sent holds session files with none of the harness's folders around them.
  const taken = new Set(sources.flatMap(({ parts }) => parts.map(({ path }) => path)));
  for (const path of where.addedPaths.flatMap((folder) => scanner.walk(folder, 0))) {
    if (taken.has(path) || !STORE_FILE.test(path)) continue;
    const isOurs = scanner.remember(
      path,
      `adopt ${harness.id}`,
      () => adoptFile(harness, path, new Scanner()).length > 0,
    );
    if (isOurs) sources.push(...adopt(path));
  }
  return { roots, sources, problems: scanner.problems };
}

export function adoptFile(harness: Harness, path: string, scanner: Scanner): Source[] {
  return harness.adopt(
    path,
    withoutByteOrderMark(Buffer.concat([...fileBytes(path, 0, HEAD_BYTES)]).toString()),
    scanner,
  );
}
