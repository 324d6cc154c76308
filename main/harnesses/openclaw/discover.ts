import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseJson } from '../../../shared/json.ts';
import { readForeignDatabase } from '../../stores/foreign-database.ts';
import { withoutByteOrderMark } from '../../stores/lines.ts';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Part, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { expandHome, identify } from '../pi/layout.ts';
import { identityOf } from '../pi/session-files.ts';
import { type Catalogue, readCatalogue } from './catalogue.ts';
import { DATABASE, transcriptIdIn } from './layout.ts';
import { hintsById, type Registered, registeredIn } from './register.ts';

const OWN_FOLDER = /^\.(?:openclaw|clawdbot)(?:-.+)?$/;
const IMPORTED = 'session-sqlite-import-archive';

/** One transcript, before the register has been applied to it. */
interface Found {
  readonly id: string;
  readonly key: string;
  readonly part: Part;
  readonly rank: number;
}

interface Holdings {
  readonly found: readonly Found[];
  readonly register: readonly Registered[];
}

export function roots({ home, env }: Place, scanner: Scanner): string[] {
  const homes = [...new Set([expandHome(env.OPENCLAW_HOME || home, home), home])];
  const profiles = homes.flatMap((folder) => {
    // An upgrade can leave the old name behind as a link to the new folder.
    const identity = (name: string): unknown => scanner.stat(join(folder, name))?.ino || name;
    const own = scanner.list(folder).folders.filter((name) => OWN_FOLDER.test(name));
    const names = own.filter((name) => identity(name) !== identity('.openclaw'));
    return ['.openclaw', ...names].map((name) => join(folder, name));
  });
  return [...new Set([...(env.OPENCLAW_STATE_DIR ? [expandHome(env.OPENCLAW_STATE_DIR, home)] : []), ...profiles])];
}

/** The root itself counts as an agent's folder: the first releases had one agent, and a user may add just that. */
export function discover(root: string, scanner: Scanner): Source[] {
  const agents = scanner.list(join(root, 'agents')).folders.map((name) => join(root, 'agents', name));
  return sourcesOf([...agents, root].map((agent) => holdingsOf(root, agent, scanner)));
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const root = dirname(path);
  if (head.startsWith('SQLite format 3')) {
    const isOurs = basename(path) === DATABASE || head.includes('transcript_events');
    return isOurs ? sourcesOf([inDatabase(root, path, catalogueOf(path, scanner))]) : [];
  }
  const found = inFile(root, path, transcriptIdIn(path) ?? basename(path), scanner).filter(({ part }) =>
    part.compression ? identityOf(part, scanner)?.harness === 'openclaw' : identify(path, head)?.harness === 'openclaw',
  );
  return sourcesOf([{ found, register: [] }]);
}

function sourcesOf(holdings: readonly Holdings[]): Source[] {
  const hints = hintsById(holdings.flatMap(({ register }) => register));
  return holdings
    .flatMap(({ found }) => found)
    .map(({ id, key, part, rank }) => ({ key, parts: [part], rank, hints: { id, ...hints.get(id) } }));
}

function holdingsOf(root: string, agent: string, scanner: Scanner): Holdings {
  const [sessions, database] = [join(agent, 'sessions'), join(agent, 'agent', DATABASE)];
  const catalogue = catalogueOf(database, scanner);
  const paths = scanner.walk(sessions, 0);
  const rows = inDatabase(root, database, catalogue, new Set(paths.map((path) => basename(path))));
  const register = [...rows.register, ...registerFile(join(sessions, 'sessions.json'), scanner)];
  const inRows = new Set(rows.found.map(({ id }) => id));
  // What was imported can be gigabytes, and adds nothing while the database has it.
  const imported = scanner.walk(join(agent, IMPORTED), 0).filter((path) => !inRows.has(transcriptIdIn(path) ?? ''));
  const isOurs = ({ part }: Found & { part: FilePart }): boolean => {
    if (OWN_FOLDER.test(basename(root))) return true;
    const harness = identityOf(part, scanner)?.harness;
    return harness === 'openclaw' || (harness === 'pi' && (agent !== root || register.length > 0));
  };
  const files = [...paths, ...imported].flatMap((path) => inFile(root, path, transcriptIdIn(path), scanner));
  const cold = (catalogue?.coldFiles ?? []).flatMap(([name, id]) => {
    const path = join(sessions, 'cold', basename(name));
    if (!scanner.stat(path)) scanner.problems.push({ path, message: `The transcript of session ${id} is missing` });
    return inFile(root, path, id, scanner);
  });
  return { found: [...rows.found, ...files.filter(isOurs), ...cold], register };
}

function catalogueOf(path: string, scanner: Scanner): Catalogue | undefined {
  return scanner.remember(path, 'openclaw-catalogue', () => readForeignDatabase(path, readCatalogue));
}

function registerFile(path: string, scanner: Scanner): Registered[] {
  // The transcripts are whole without it, and other programs have files of this name.
  const read = (): Registered[] => registeredIn(parseJson(withoutByteOrderMark(readFileSync(path, 'utf8'))));
  return scanner.remember(path, 'openclaw-register', read) ?? [];
}

function inDatabase(root: string, path: string, catalogue?: Catalogue, files?: ReadonlySet<string>): Holdings {
  const transcripts = (catalogue?.transcripts ?? []).filter(({ fileName }) => !fileName || !files?.has(fileName));
  const found = transcripts.map(({ selector, stamp, modifiedAt }): Found => {
    const name = nameWithin(root, path);
    const part = { name, path, format: 'rows', selector: JSON.stringify(selector), stamp, modifiedAt } as const;
    return { id: selector[1], key: `${path}#${selector.join('/')}`, part, rank: selector[0] === 'events' ? 1 : 0 };
  });
  return { found, register: catalogue?.register ?? [] };
}

function inFile(root: string, path: string, id: string | undefined, scanner: Scanner): (Found & { part: FilePart })[] {
  if (id === undefined) return [];
  const compression = path.endsWith('.zst') ? 'zstd' : undefined;
  const parts = scanner.file({ name: nameWithin(root, path), path, format: 'jsonl', compression });
  return parts.map((part) => ({ id, key: path, part, rank: 0 }));
}
