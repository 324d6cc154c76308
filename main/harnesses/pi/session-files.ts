/** Finds the session files of Pi and of Oh My Pi, which lie alike and can share a folder. */
import { basename, join, relative, sep } from 'node:path';
import { peek } from '../../stores/peek.ts';
import { Scanner } from '../../stores/scanner.ts';
import type { FilePart } from '../../stores/source.ts';
import { type Identity, identify, sessionIdIn } from './layout.ts';

const HEAD_BYTES = 16 * 1024;

export function logPart(root: string, path: string, scanner: Scanner): FilePart[] {
  const name = relative(root, path).replaceAll(sep, '/');
  return scanner.file({ name, path, format: 'jsonl', ...(path.endsWith('.gz') && { compression: 'gzip' }) });
}

export function identityOf(file: FilePart, scanner: Scanner): Identity | undefined {
  return scanner.remember(file.path, 'pi-identity', () => identify(file.path, peek(file, HEAD_BYTES)));
}

export function idFromName(path: string): string {
  return sessionIdIn(path) ?? basename(path).replace(/\.jsonl(\.gz)?$/, '');
}

const isProjectFolder = (name: string): boolean => name.startsWith('-');

/**
 * A root is an agent's folder, a folder of project folders, or one that holds the files themselves. In the folder
 * that is the harness's by name every log is its own; anywhere else a file has to show it.
 */
export function sessionFiles(harness: Identity['harness'], root: string, scanner: Scanner): FilePart[] {
  const isOwnFolder = new RegExp(`[\\\\/]\\.${harness}[\\\\/](?:profiles[\\\\/][^\\\\/]+[\\\\/])?agent$`).test(root);
  const filed = [join(root, 'sessions'), join(root, 'archive', 'sessions')].flatMap((base) =>
    scanner.walk(base, 1, isNoSession),
  );
  const loose = scanner.walk(root, 1, (name) =>
    basename(root) === 'sessions' ? isNoSession(name) : isProjectFolder(name),
  );
  const paths = [
    ...filed.filter((path) => (isOwnFolder ? /\.jsonl(\.gz)?$/.test(path) : sessionIdIn(path))),
    ...loose.filter(sessionIdIn),
  ];
  // A file too damaged to say is left to Pi, so that its problem is reported once.
  return paths
    .flatMap((path) => logPart(root, path, scanner))
    .filter((file) => isOwnFolder || (identityOf(file, scanner)?.harness ?? 'pi') === harness);
}

/** A folder that is named after a session holds its subagents. */
function isNoSession(folder: string): boolean {
  return sessionIdIn(`${folder}.jsonl`) === undefined;
}

/** The root itself only where sessions lie in it, since it may be a whole home that the user added. */
export function watchedFolders(root: string): string[] {
  const { files, folders } = new Scanner().list(root);
  const holdsSessions = !folders.includes('sessions') && (files.some(sessionIdIn) || folders.some(isProjectFolder));
  return holdsSessions ? [root] : [join(root, 'sessions'), join(root, 'archive', 'sessions')];
}
