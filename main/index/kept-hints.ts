import { currentVersion, readVersion, type VersionHead, versionHeads } from '../archive/versions.ts';
import type { Source } from '../stores/source.ts';
import type { Database } from '../stores/sqlite.ts';

/** Enough of a path to hold its project's folder in a store, and nothing of the home. */
const TELLING_STEPS = 3;

function tailOf(key: string): string {
  return key.split(/[\\/]/).slice(-TELLING_STEPS).join('/');
}

/** Gives a live source a hint that only our copy of it still has, as after a restore, which writes no shared file. */
export function hintKeeper(archive: Database, family: string): (source: Source, name: string | undefined) => Source {
  let byTail: Map<string, VersionHead> | undefined;
  const fromFormerHome = (key: string): VersionHead | undefined => {
    byTail ??= new Map(versionHeads(archive, family).map((head) => [tailOf(head.key), head]));
    return byTail.get(tailOf(key));
  };
  return (source, name) => {
    if (name === undefined || source.hints?.[name] !== undefined) return source;
    const head = currentVersion(archive, family, source.key) ?? fromFormerHome(source.key);
    const kept = head && readVersion(archive, head.n)?.source.hints?.[name];
    return kept === undefined ? source : { ...source, hints: { ...source.hints, [name]: kept } };
  };
}
