/** Finds the session files of Pi and of Oh My Pi, which lie alike and can share a folder. */
import { basename, join, sep } from 'node:path';
import { nameWithin } from '../../stores/paths.ts';
import { peek } from '../../stores/peek.ts';
import { Scanner } from '../../stores/scanner.ts';
import type { FilePart } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { type Identity, identify, sessionIdIn } from './layout.ts';

export const LOG = /\.jsonl(\.gz)?$/;

const FOLDERS = ['sessions', 'archive/sessions'];
const HEAD_BYTES = 16 * 1024;

export function logPart(root: string, path: string, scanner: Scanner): FilePart[] {
  const name = nameWithin(root, path);
  return scanner.file({ name, path, format: 'jsonl', ...(path.endsWith('.gz') && { compression: 'gzip' }) });
}

export function identityOf(file: FilePart, scanner: Scanner): Identity | undefined {
  return scanner.remember(file.path, 'pi-identity', () => identify(file.path, peek(file, HEAD_BYTES)));
}

export function idFromName(path: string): string {
  return sessionIdIn(path) ?? basename(path).replace(LOG, '');
}

const isProjectFolder = (name: string): boolean => name.startsWith('-');

/** A root is an agent's folder, a folder of project folders, or one that holds the files themselves. */
export function sessionFiles(harness: Identity['harness'], root: string, scanner: Scanner, place: Place): FilePart[] {
  const owner = ownerOf(root);
  const filed = FOLDERS.flatMap((folder) => scanner.walk(join(root, folder), 1, isNoSession));
  const loose = scanner.walk(root, 1, basename(root) === 'sessions' ? isNoSession : isProjectFolder);
  const paths = [...filed.filter((path) => (owner ? LOG.test(path) : sessionIdIn(path))), ...loose.filter(sessionIdIn)];
  // Files are opened only where the folder does not settle whose they are. Both harnesses obey this variable.
  const isSettled = owner !== undefined && !place.env.PI_CODING_AGENT_DIR;
  const writerOf = (file: FilePart): string => (!isSettled && identityOf(file, scanner)?.harness) || (owner ?? 'pi');
  return paths.flatMap((path) => logPart(root, path, scanner)).filter((file) => writerOf(file) === harness);
}

function ownerOf(root: string): Identity['harness'] | undefined {
  const path = root.replaceAll(sep, '/');
  if (path.endsWith('/.pi/agent')) return 'pi';
  return /\/(?:\.omp(?:\/profiles\/[^/]+)?\/agent|share\/omp(?:\/profiles\/[^/]+)?)$/.test(path) ? 'omp' : undefined;
}

/** A folder that is named after a session holds its subagents. */
function isNoSession(folder: string): boolean {
  return sessionIdIn(`${folder}.jsonl`) === undefined;
}

/** The root itself only where sessions lie in it, since it may be a whole home that the user added. */
export function watchedFolders(root: string): string[] {
  const { files, folders } = new Scanner().list(root);
  const holdsSessions = !folders.includes('sessions') && (files.some(sessionIdIn) || folders.some(isProjectFolder));
  return holdsSessions ? [root] : FOLDERS.map((folder) => join(root, folder));
}
