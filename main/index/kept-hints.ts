import { currentVersion, readVersion, versionHeads } from '../archive/versions.ts';
import type { Source } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { keysHolding } from './source-rows.ts';

/** Enough of a path to hold its project's folder in a store, and nothing of the home. */
const TELLING_STEPS = 3;

/** A source can have been read before it had the hint, when lines of a shared file named the folder. */
const INDEXED_FOLDER = `SELECT coalesce(descriptor -> 'hints' ->> :name,
    (SELECT cwd FROM sessions WHERE source = sources.n ORDER BY n LIMIT 1))
  FROM sources JOIN source_details ON source = n WHERE family = :family AND key = :key`;

function tailOf(key: string, steps: number): string {
  return key.split(/[\\/]/).slice(-steps).join('/');
}

/** Gives a live source the folder that we know it had, where the file that named it is gone, as after a restore. */
export function hintKeeper(
  db: Database,
  archive: Database,
  family: string,
  isLive: (key: string) => boolean,
): (source: Source, name: string | undefined) => Source {
  const byTail = new Map<number, Map<string, string>>();
  const inFormerHome = ({ key, parts }: Source): string | undefined => {
    const steps = Math.max(TELLING_STEPS, parts[0]?.name.split('/').length ?? 0);
    const keys =
      byTail.get(steps) ?? new Map(versionHeads(archive, family).map((head) => [tailOf(head.key, steps), head.key]));
    byTail.set(steps, keys);
    return keys.get(tailOf(key, steps));
  };
  function* keysOf(source: Source): Generator<string> {
    yield source.key;
    const mainFile = source.parts.slice(0, 1).map(({ path }) => path);
    yield* keysHolding(db, family, mainFile).filter((key) => !isLive(key));
    const former = inFormerHome(source);
    if (former !== undefined) yield former;
  }
  const hintOf = (key: string, name: string): string | undefined => {
    // The index still knows it when a setting has removed the copy.
    const indexed = sql<string | null>(db, INDEXED_FOLDER).pluck().get({ family, key, name });
    const head = indexed ? undefined : currentVersion(archive, family, key);
    return indexed || (head && readVersion(archive, head.n)?.source.hints?.[name]);
  };
  return (source, name) => {
    if (name === undefined || source.hints?.[name] !== undefined) return source;
    for (const key of keysOf(source)) {
      const kept = hintOf(key, name);
      if (kept !== undefined) return { ...source, hints: { ...source.hints, [name]: kept } };
    }
    return source;
  };
}
