import { join } from 'node:path';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';

export const META_ROW = 'meta/0';
export const BLOB_PREFIX = 'blobs/';
export const STORE_FILE = 'store.db';
export const META_FILE = 'meta.json';
/** Chats lie two levels down, by workspace; those made through ACP lie one level down in a folder of their own. */
export const CHAT_FOLDERS = ['chats', 'acp-sessions'];

/** `meta.json` adds the title and the folder to a transcript. */
export const RANK = { store: 0, transcriptAndMeta: -1, transcript: -2 };

const TRANSCRIPT = /^(.+)\.(jsonl|txt)$/;

export interface Transcript {
  readonly part: Omit<FilePart, 'size' | 'modifiedAt'>;
  readonly parent?: string;
}

function distinct(paths: readonly (string | undefined)[]): string[] {
  return [...new Set(paths.flatMap((path) => path || []))];
}

export function configFolders({ home, env }: Place): string[] {
  const xdg = env.XDG_CONFIG_HOME && join(env.XDG_CONFIG_HOME, 'cursor');
  return distinct([env.CURSOR_CONFIG_DIR, xdg, join(home, '.config', 'cursor'), join(home, '.cursor')]);
}

export function dataFolders({ home, env }: Place): string[] {
  return distinct([env.CURSOR_DATA_DIR, join(home, '.cursor')]);
}

/** The CLI's chat folders under a root, as paths relative to it, with their ids. */
export function chatFolders(root: string, scanner: Scanner): (readonly [id: string, folder: string])[] {
  const below = (folder: string): (readonly [string, string])[] =>
    scanner.list(join(root, folder)).folders.map((name) => [name, `${folder}/${name}`]);
  return [...below('chats').flatMap(([, workspace]) => below(workspace)), ...below('acp-sessions')];
}

export function cliChatIds(roots: readonly string[], scanner: Scanner): Set<string> {
  return new Set(distinct(roots).flatMap((root) => chatFolders(root, scanner).map(([id]) => id)));
}

/** The transcripts of the editor and the CLI alike, by chat id. JSON Lines is preferred to the older text. */
export function transcriptsIn(roots: readonly string[], scanner: Scanner): Map<string, Transcript> {
  const found = new Map<string, Transcript>();
  for (const root of distinct(roots)) {
    const take = (folder: string, parent?: string): readonly string[] => {
      const { files, folders } = scanner.list(join(root, folder));
      for (const file of files) {
        const id = TRANSCRIPT.exec(file)?.[1];
        if (id === undefined || found.get(id)?.part.format === 'jsonl') continue;
        found.set(id, { part: transcriptPart(join(root, folder, file), `${folder}/${file}`), parent });
      }
      return folders;
    };
    for (const project of scanner.list(join(root, 'projects')).folders) {
      const folder = `projects/${project}/agent-transcripts`;
      for (const id of take(folder)) {
        if (take(`${folder}/${id}`).includes('subagents')) take(`${folder}/${id}/subagents`, id);
      }
    }
  }
  return found;
}

export function transcriptPart(path: string, name: string): Transcript['part'] {
  return { name, path, format: name.endsWith('.txt') ? 'lines' : 'jsonl', rewritten: true };
}

/** A transcript is a lossy copy, so it yields to any store that has the same chat. */
export function transcriptSource(chat: string, { part, parent }: Transcript, scanner: Scanner): Source[] {
  const hints = { chat, ...(parent && { parent }) };
  return scanner.file(part).map((file) => ({ key: file.path, parts: [file], rank: RANK.transcript, hints }));
}
