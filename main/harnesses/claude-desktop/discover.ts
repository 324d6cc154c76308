import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import type { Scanner } from '../../stores/scanner.ts';
import type { RowsPart, Source } from '../../stores/source.ts';
import { discoverSessions, storeFolders } from '../claude-code/discover.ts';
import { APP_METADATA_PART } from '../claude-code/layout.ts';
import { appDataFolders } from '../common/app-folders.ts';
import type { Place } from '../harness.ts';
import { type Metadata, readMetadata } from './metadata.ts';

const CODE_TAB = 'claude-code-sessions';
const COWORK = 'local-agent-mode-sessions';
const METADATA_FILE = /^local_.+\.json$/;
/** A session's own folder, and those that hold the user's files and plugins. */
const NO_METADATA_INSIDE = /^(local_.+|uploads|outputs|cowork_plugins|skills-plugin|vm_bundles)$/;
const ACCOUNT_DEPTH = 6;

interface Entry {
  readonly path: string;
  readonly modifiedAt: number;
  readonly metadata: Metadata;
}

export function appFolders(place: Place, scanner: Scanner): string[] {
  // Windows gives an app from an MSIX package a private copy of the roaming folder.
  const packages = join(place.env.LOCALAPPDATA || join(place.home, 'AppData', 'Local'), 'Packages');
  const packaged = scanner
    .list(packages)
    .folders.filter((name) => name.startsWith('Claude_'))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude'));
  return [...appDataFolders(place, 'Claude'), ...packaged];
}

/** Claude Code's own watch covers the transcripts of the Code tab. */
export function watchedByApp(root: string): string[] {
  return [join(root, CODE_TAB), join(root, COWORK)];
}

export function discoverAppSessions(root: string, scanner: Scanner, place: Place): Source[] {
  return [...codeTabSources(root, scanner, place), ...coworkSources(root, scanner)];
}

/** The transcripts lie in the terminal's store, so these sources have the keys that Claude Code gives them. */
function codeTabSources(root: string, scanner: Scanner, place: Place): Source[] {
  const entries = metadataFiles(join(root, CODE_TAB), scanner)
    .flatMap((path) => entryAt(path, scanner) ?? [])
    .sort((a, b) => a.modifiedAt - b.modifiedAt);
  // Where two files name one transcript, the one changed last wins.
  const owners = new Map<string | undefined, Entry>([
    ...entries.flatMap((entry) => entry.metadata.priorCliSessionIds.map((id) => [id, entry] as const)),
    ...entries.map((entry) => [entry.metadata.cliSessionId, entry] as const),
  ]);
  if (owners.size === 0) return [];
  return storeFolders(place)
    .flatMap((store) => discoverSessions(store, scanner, (id) => owners.has(id)))
    .map((source) => withMetadata(source, owners.get(source.hints?.sessionId ?? source.hints?.name)));
}

/** Each Cowork session has a store of its own, which is read even where its metadata is damaged or gone. */
function coworkSources(root: string, scanner: Scanner): Source[] {
  return sessionFolders(join(root, COWORK), ACCOUNT_DEPTH, scanner).flatMap((folder) => {
    const entry = entryAt(`${folder}.json`, scanner);
    return discoverSessions(join(folder, '.claude'), scanner).map((source) => withMetadata(source, entry));
  });
}

function sessionFolders(folder: string, depth: number, scanner: Scanner): string[] {
  return scanner.list(folder).folders.flatMap((name) => {
    if (name.startsWith('local_')) return [join(folder, name)];
    return depth > 0 && !NO_METADATA_INSIDE.test(name) ? sessionFolders(join(folder, name), depth - 1, scanner) : [];
  });
}

function metadataFiles(folder: string, scanner: Scanner): string[] {
  const files = scanner.walk(folder, ACCOUNT_DEPTH, (name) => !NO_METADATA_INSIDE.test(name));
  return files.filter((path) => METADATA_FILE.test(basename(path)));
}

function entryAt(path: string, scanner: Scanner): Entry | undefined {
  const metadata = scanner.remember(path, 'claude-desktop-metadata', () => readMetadata(path));
  return metadata && { path, metadata, modifiedAt: scanner.stat(path)?.mtimeMs ?? 0 };
}

function withMetadata(source: Source, entry: Entry | undefined): Source {
  if (!entry) return { ...source, rank: 1 };
  const part: RowsPart = {
    name: APP_METADATA_PART,
    path: entry.path,
    format: 'rows',
    selector: basename(entry.path, '.json'),
    // The app rewrites the file whenever the session is looked at, which must not cause a new read.
    stamp: createHash('sha256').update(JSON.stringify(entry.metadata)).digest('base64url'),
    modifiedAt: entry.modifiedAt,
  };
  return { ...source, rank: 1, parts: [...source.parts, part] };
}
