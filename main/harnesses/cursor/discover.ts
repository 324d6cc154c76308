import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject, asObjects, asStrings, parseJson } from '../../../shared/json.ts';
import { readForeignDatabase } from '../../stores/foreign-database.ts';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { Source } from '../../stores/source.ts';
import { appDataFolders } from '../common/app-folders.ts';
import { pathOfUri } from '../common/file-uri.ts';
import {
  cliChatIds,
  configFolders,
  dataFolders,
  type Transcript,
  transcriptSource,
  transcriptsIn,
} from '../cursor-cli/layout.ts';
import type { Place } from '../harness.ts';
import { type ChatScan, item, scanChats } from './chat-scan.ts';
import { DATABASE_FILE } from './keys.ts';

export function roots(place: Place): string[] {
  return [...appDataFolders(place, 'Cursor').map((folder) => join(folder, 'User')), ...dataFolders(place)];
}

/** An added folder can be the `User` folder, the one that `--user-data-dir` names, or `globalStorage` itself. */
function databasesUnder(root: string): string[] {
  return ['globalStorage', join('User', 'globalStorage'), ''].map((folder) => join(root, folder, DATABASE_FILE));
}

export function watched(root: string): string[] {
  return [...databasesUnder(root).flatMap((path) => [path, `${path}-wal`]), join(root, 'projects')];
}

export function discover(root: string, scanner: Scanner, place: Place): Source[] {
  const databases = databasesUnder(root).filter((path) => scanner.stat(path)?.isFile());
  const transcripts = databases.length > 0 ? transcriptsIn(dataFolders(place), scanner) : new Map<string, Transcript>();
  return [
    ...databases.flatMap((path) => chatSources(path, nameWithin(root, path), transcripts, scanner)),
    ...editorTranscripts(root, scanner, place),
  ];
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const isOurs = head.startsWith('SQLite format 3') && basename(path).includes('.vscdb');
  return isOurs ? chatSources(path, basename(path), new Map(), scanner) : [];
}

/** Those that the CLI does not own. One serves where its chat was deleted, or is stored on another machine. */
function editorTranscripts(root: string, scanner: Scanner, place: Place): Source[] {
  const transcripts = transcriptsIn([root], scanner);
  if (transcripts.size === 0) return [];
  const cliChats = cliChatIds([root, ...configFolders(place)], scanner);
  return [...transcripts].flatMap(([id, transcript]) =>
    cliChats.has(id) || cliChats.has(transcript.parent ?? id) ? [] : transcriptSource(id, transcript, scanner),
  );
}

function chatSources(
  path: string,
  name: string,
  transcripts: ReadonlyMap<string, Transcript>,
  scanner: Scanner,
): Source[] {
  const scan = scanner.remember<ChatScan>(path, 'cursor-chats', (previous) => scanChats(path, previous));
  const chats = scan?.chats.filter(({ isEmpty }) => !isEmpty) ?? [];
  const workspaces = chats.some(({ folder }) => !folder) ? workspaceFolders(path, scanner) : undefined;
  return chats.map(({ id, stamp, updatedAt, folder = workspaces?.get(id) }) => {
    const transcript = transcripts.get(id);
    return {
      key: `${path}#${id}`,
      parts: [
        { name, path, format: 'rows', selector: id, stamp, modifiedAt: updatedAt ?? 0 },
        ...(transcript ? scanner.file(transcript.part) : []),
      ],
      hints: { chat: id, ...(folder && { folder }) },
    };
  });
}

/** Before 3.0, only a workspace's own database says which chats are its. */
function workspaceFolders(globalDatabase: string, scanner: Scanner): Map<string, string> {
  const folders = new Map<string, string>();
  if (basename(dirname(globalDatabase)) !== 'globalStorage') return folders;
  const storage = join(globalDatabase, '..', '..', 'workspaceStorage');
  for (const name of scanner.list(storage).folders) {
    const [description, database] = [join(storage, name, 'workspace.json'), join(storage, name, DATABASE_FILE)];
    const folder = scanner.remember(description, 'cursor-folder', () => describedFolder(description));
    if (!folder) continue;
    for (const id of scanner.remember(database, 'cursor-chat-ids', () => chatIdsOf(database)) ?? [])
      folders.set(id, folder);
  }
  return folders;
}

/** A workspace of several folders is a file, and counts as the folder that holds it. */
function describedFolder(path: string): string | undefined {
  const { folder, workspace } = asObject(parseJson(readFileSync(path, 'utf8')));
  return pathOfUri(folder) ?? /^(.+)[\\/][^\\/]+\.code-workspace$/.exec(pathOfUri(workspace) ?? '')?.[1];
}

function chatIdsOf(path: string): string[] {
  const { allComposers, selectedComposerIds } = asObject(
    readForeignDatabase(path, (db) => item(db, 'composer.composerData')),
  );
  return [...asStrings(asObjects(allComposers).map(({ composerId }) => composerId)), ...asStrings(selectedComposerIds)];
}
