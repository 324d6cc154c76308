import { basename, dirname, join, resolve } from 'node:path';
import { nameWithin } from '../../stores/paths.ts';
import { matchesIn } from '../../stores/peek.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { expandHome, identify } from '../pi/layout.ts';
import { identityOf, idFromName, LOG, logPart, sessionFiles } from '../pi/session-files.ts';

const BLOB = /blob:sha256:([0-9a-f]{64})/g;
const DEEPEST_SUBAGENT = 8;

export function roots({ home, env }: Place, scanner: Scanner): string[] {
  const configs = [env.PI_CONFIG_DIR, '.omp'].flatMap((name) => (name ? resolve(home, expandHome(name, home)) : []));
  const shared = join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'omp');
  const profilesIn = (folder: string): string[] =>
    scanner.list(join(folder, 'profiles')).folders.map((name) => join(folder, 'profiles', name));
  const agents = configs.flatMap((config) => [config, ...profilesIn(config)]).map((folder) => join(folder, 'agent'));
  const moved = env.PI_CODING_AGENT_DIR ? [expandHome(env.PI_CODING_AGENT_DIR, home)] : [];
  return [...new Set([...moved, ...agents, shared, ...profilesIn(shared)])];
}

interface Store {
  readonly root: string;
  readonly scanner: Scanner;
  readonly hasBlobs: boolean;
}

export function discover(root: string, scanner: Scanner, place: Place): Source[] {
  const store = { root, scanner, hasBlobs: scanner.list(join(root, 'blobs')).files.length > 0 };
  return sessionFiles('omp', root, scanner, place).flatMap((file) => sourcesOf(store, file, []));
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const root = dirname(path);
  return logPart(root, path, scanner).flatMap((file) => {
    const identity = file.compression ? identityOf(file, scanner) : identify(path, head);
    return identity?.harness === 'omp' ? sourcesOf({ root, scanner, hasBlobs: false }, file, []) : [];
  });
}

/** The session, then its subagents, whose files lie in a folder of its name. `ancestors` are ids, nearest first. */
function sourcesOf(store: Store, file: FilePart, ancestors: readonly string[]): Source[] {
  const { root, scanner } = store;
  const idOf = (log: FilePart): string => identityOf(log, scanner)?.id ?? `${id}/${idFromName(log.path)}`;
  const id = (ancestors.length > 0 && identityOf(file, scanner)?.id) || idFromName(file.path);
  const folder = file.path.replace(LOG, '');
  const beside = ancestors.length < DEEPEST_SUBAGENT && folder !== file.path ? scanner.walk(folder, 0) : [];
  const logs = beside.filter((path) => LOG.test(path)).flatMap((path) => logPart(root, path, scanner));
  const outputs = beside.filter((path) => !LOG.test(path) && !path.endsWith('.bak'));
  const kept = [...outputs, ...blobsOf(store, file)].flatMap((path) =>
    scanner.file({ name: nameWithin(root, path), path, format: 'opaque' }),
  );
  const [parent, first] = [ancestors[0], ancestors.at(-1)];
  const hints = {
    id,
    children: JSON.stringify(Object.fromEntries(logs.map((log) => [basename(log.path).replace(LOG, ''), idOf(log)]))),
    ...(parent && first && { parent, first, name: basename(folder) }),
  };
  // The plain file is the one that a resumed session grows in.
  const source = {
    key: file.path,
    parts: [{ ...file, rewritten: true }, ...kept],
    rank: file.compression ? -1 : 0,
    hints,
  };
  return [source, ...logs.flatMap((log) => sourcesOf(store, log, [id, ...ancestors]))];
}

/** Sessions can share a blob, but its name is its hash, so restoring one of them cannot harm another. */
function blobsOf({ root, scanner, hasBlobs }: Store, file: FilePart): string[] {
  const hashes = hasBlobs ? scanner.remember(file.path, 'omp-blobs', () => matchesIn(file, BLOB)) : [];
  return (hashes ?? []).map((hash) => join(root, 'blobs', hash));
}
