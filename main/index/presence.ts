import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { isLeftoverOf } from '../archive/remnant.ts';
import { nextVersions, readVersion, type VersionHead, versionHeads } from '../archive/versions.ts';
import { sourceStamp } from '../stores/cursor.ts';
import { isInside } from '../stores/paths.ts';
import { Scanner } from '../stores/scanner.ts';
import type { Source } from '../stores/source.ts';
import type { Database } from '../stores/sqlite.ts';
import type { Discovery, Whereabouts } from './discovery.ts';

/** The values of `sources.gone`, from the most wanted copy of a session to the least. */
export const PRESENCE = { live: 0, gone: 1, outOfReach: 2 } as const;
export type Presence = (typeof PRESENCE)[keyof typeof PRESENCE];

/** A version in the archive that stands in for a source. */
export interface Archived {
  readonly version: number;
  readonly presence: Presence;
}

/** An earlier version is indexed as a source of its own. */
export function indexKeyOf({ n, key, state }: VersionHead): string {
  return state === 'earlier' ? `${key}#${n}` : key;
}

/** Whether a source that is read from this version of the archive is an earlier one, by its `indexKeyOf`. */
export function isEarlierSource(key: string, version: number): boolean {
  return key.endsWith(`#${version}`);
}

export function archivedSource(archive: Database, family: string, head: VersionHead): Source | undefined {
  const version = readVersion(archive, head.n);
  if (!version || head.state === 'current') return version?.source;
  const { source } = version;
  // An earlier version is listed under the next, so it is decoded again when another becomes that.
  const laterVersions = [...nextVersions(archive, family, version).values()].join();
  return { ...source, key: indexKeyOf(head), hints: { ...source.hints, laterVersions } };
}

/** The folders of a family that cannot be looked into now. What lies under them has not been deleted. */
export function unreachablePaths(found: readonly Discovery[], { place, addedPaths }: Whereabouts): string[] {
  const scanner = new Scanner();
  // A disk that is not mounted leaves no folder, or an empty one.
  const isBare = (folder: string): boolean => Object.values(scanner.list(folder)).flat().length === 0;
  const isDanglingLink = (path: string): boolean => {
    try {
      return lstatSync(path).isSymbolicLink();
    } catch {
      return false;
    }
  };
  const roots = found.flatMap((discovery) => discovery.roots.filter(({ exists }) => !exists).map(({ path }) => path));
  return [
    ...found.flatMap(({ problems }) => problems.map(({ path }) => path)),
    ...addedPaths.filter((path) => !scanner.stat(path)?.isFile() && isBare(scanner.stat(path) ? path : dirname(path))),
    ...roots.filter((root) => isDanglingLink(root) || (!isInside(place.home, root) && isBare(dirname(root)))),
  ];
}

export interface Surroundings {
  /** By key. */
  readonly live: ReadonlyMap<string, { readonly source: Source }>;
  /** The roots and added paths that are being read. */
  readonly places: readonly string[];
  readonly unreachable: readonly string[];
  readonly disabled: readonly string[];
  /** Rules out the copies that the index knows to have none of these files, which spares reading their manifests. */
  readonly mayHold: (paths: readonly string[]) => (head: VersionHead) => boolean;
}

type StandIn = [head: VersionHead, presence: Presence];

export interface StandIns {
  /** The versions that the index must show. */
  readonly copies: readonly StandIn[];
  /** The keys of the live sources that they take the place of. */
  readonly leftovers: ReadonlySet<string>;
}

export function standIns(archive: Database, family: string, around: Surroundings): StandIns {
  const scanner = new Scanner();
  const isPoor = ({ rank = 0 }: Source): boolean => rank < 0;
  const liveFormOf = ({ state, key }: VersionHead): Source | undefined =>
    state === 'current' ? around.live.get(key)?.source : undefined;
  const candidates = versionHeads(archive, family).flatMap((head): StandIn[] => {
    const live = liveFormOf(head);
    if (around.disabled.includes(head.harness) || (live && !isPoor(live))) return [];
    const within = (folders: readonly string[]): boolean => folders.some((folder) => isInside(folder, head.path));
    // The user stopped reading that folder; its sessions are not lost.
    if (!within(around.places) && scanner.stat(head.path)) return [];
    return [[head, head.state === 'current' && within(around.unreachable) ? PRESENCE.outOfReach : PRESENCE.gone]];
  });
  const poor = [...around.live.values()].map(({ source }) => source).filter(isPoor);
  if (poor.length === 0) return { copies: candidates, leftovers: new Set() };
  const mayHoldPoor = around.mayHold(poor.flatMap(({ parts }) => parts[0]?.path ?? []));
  const deleted = candidates.flatMap(([head, presence]) => {
    const live = liveFormOf(head);
    const mayHoldMore = head.state === 'current' && (live ? sourceStamp(live) !== head.stamp : mayHoldPoor(head));
    return (mayHoldMore && presence === PRESENCE.gone && readVersion(archive, head.n)?.source) || [];
  });
  const leftovers = leftoversAmong(poor, deleted);
  return { copies: candidates.filter(([head]) => !liveFormOf(head) || leftovers.has(head.key)), leftovers };
}

/** The keys of the sources that are only what one of `copies` has left behind. They count as deleted with it. */
function leftoversAmong(sources: readonly Source[], copies: readonly Source[]): Set<string> {
  const byFile = new Map(sources.map((source) => [source.parts[0]?.path, source]));
  return new Set(
    copies.flatMap((copy) =>
      copy.parts.flatMap(({ path }) => {
        const source = byFile.get(path);
        return source && isLeftoverOf(copy, source) ? source.key : [];
      }),
    ),
  );
}
