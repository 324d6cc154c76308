import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject, asString, parseJson } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import { withoutByteOrderMark } from '../../stores/lines.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { RowsPart, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import {
  chatFolders,
  cliChatIds,
  configFolders,
  dataFolders,
  META_FILE,
  RANK,
  STORE_FILE,
  type Transcript,
  transcriptPart,
  transcriptSource,
  transcriptsIn,
} from './layout.ts';

const JSON_TRANSCRIPT = /^\s*\{\s*"role"\s*:\s*"user"\s*,\s*"message"\s*:\s*\{\s*"content"\s*:/;
const TEXT_TRANSCRIPT = /^\s*user:\s*\n[\s\S]*<user_query>/;

export function discover(root: string, scanner: Scanner, place: Place): Source[] {
  const folders = chatFolders(root, scanner);
  if (folders.length === 0) return [];
  const transcripts = transcriptsIn([root, ...dataFolders(place)], scanner);
  const own = new Set(folders.map(([id]) => id));
  const stored = cliChatIds([root, ...configFolders(place)], scanner);
  const storeless = [...transcripts].filter(([id, { parent }]) => parent && own.has(parent) && !stored.has(id));
  return [
    ...folders.flatMap(([id, folder]) => chatSource(id, root, folder, transcripts.get(id), scanner)),
    ...storeless.flatMap(([id, transcript]) => transcriptSource(id, transcript, scanner)),
  ];
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const name = basename(path);
  if (head.startsWith('SQLite format 3') && name.endsWith('.db')) {
    const isOurs = scanner.remember(path, 'is-cursor-store', () =>
      readForeignDatabase(path, (db) => columnsOf(db, 'blobs').has('data') && columnsOf(db, 'meta').has('value')),
    );
    return isOurs
      ? [{ key: path, parts: storePart(path, name, scanner), hints: { chat: basename(dirname(path)) } }]
      : [];
  }
  const isOurs = name.endsWith('.txt')
    ? TEXT_TRANSCRIPT.test(head)
    : name.endsWith('.jsonl') && JSON_TRANSCRIPT.test(head);
  return isOurs ? transcriptSource(name.replace(/\.\w+$/, ''), { part: transcriptPart(path, name) }, scanner) : [];
}

function chatSource(
  chat: string,
  root: string,
  folder: string,
  copy: Transcript | undefined,
  scanner: Scanner,
): Source[] {
  const store = storePart(join(root, folder, STORE_FILE), `${folder}/${STORE_FILE}`, scanner);
  // A lone meta.json holds no conversation, and in an added folder may be anyone's.
  if (store.length === 0 && !copy) return [];
  const meta = scanner.file({ name: `${folder}/${META_FILE}`, path: join(root, folder, META_FILE), format: 'json' });
  const parts = [...store, ...(copy ? scanner.file(copy.part) : []), ...meta];
  const cwd = meta[0] && folderNamedIn(meta[0].path, scanner);
  const hints = { chat, ...(copy?.parent && { parent: copy.parent }), ...(cwd && { folder: cwd }) };
  const rank = store.length > 0 ? RANK.store : meta.length > 0 ? RANK.transcriptAndMeta : RANK.transcript;
  return [{ key: join(root, folder, STORE_FILE), parts, rank, hints }];
}

function folderNamedIn(path: string, scanner: Scanner): string | undefined {
  return scanner.remember(path, 'cursor-cli-folder', () =>
    asString(asObject(parseJson(withoutByteOrderMark(readFileSync(path, 'utf8')))).cwd),
  );
}

/** The file holds an encryption key, so it is never a file part: the archive would copy it. */
function storePart(path: string, name: string, scanner: Scanner): RowsPart[] {
  const stamp = scanner.fileStamp(path);
  return stamp ? [{ name, path, format: 'rows', selector: '', ...stamp }] : [];
}
