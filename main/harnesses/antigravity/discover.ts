import { basename, join } from 'node:path';
import { asObject, asString, asStrings, parseJson } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Part, RowsPart, Source } from '../../stores/source.ts';
import { pathOfUri } from '../common/file-uri.ts';
import type { Place } from '../harness.ts';

export const HISTORY_FILE = 'history.jsonl';
export const FULL_MIRROR = 'transcript_full.jsonl';

const SUMMARIES_FILE = 'conversation_summaries.db';
const LOGS = '.system_generated/logs';
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const MIRROR_LINE = /^\s*\{(?=[^\n]*"step_index"\s*:)(?=[^\n]*"source"\s*:)/;
const BRAIN_DEPTH = 4;

type Hints = Readonly<Record<string, string>>;

/** The rest of `~/.gemini` is Gemini CLI's, and holds credentials. */
export function roots({ home }: Place): string[] {
  return ['antigravity-cli', 'antigravity', 'antigravity-ide'].map((name) => join(home, '.gemini', name));
}

export function watched(root: string): string[] {
  return ['conversations', 'brain', 'annotations', HISTORY_FILE].map((name) => join(root, name));
}

export function discover(root: string, scanner: Scanner): Source[] {
  const files = new Set(scanner.list(join(root, 'conversations')).files);
  const names = [...[...files].filter((name) => /\.(db|pb)$/.test(name)), ...scanner.list(join(root, 'brain')).folders];
  const ids = new Set(names.map((name) => name.replace(/\.(db|pb)$/, '')).filter((id) => UUID.exec(id)?.[0] === id));
  if (ids.size === 0) return [];
  const summariesPath = join(root, SUMMARIES_FILE);
  const summaries = new Map(scanner.remember(summariesPath, 'antigravity-summaries', () => summariesIn(summariesPath)));
  const historyPath = join(root, HISTORY_FILE);
  const history = scanner.linesByOwner(historyPath, (line) => asString(asObject(line).conversationId));
  const file = (name: string, format: FilePart['format']): FilePart[] =>
    scanner.file({ name, path: join(root, name), format, ...(format === 'jsonl' && { rewritten: true }) });

  return [...ids].flatMap((id) => {
    const name = `conversations/${id}.db`;
    const database = files.has(`${id}.db`) ? databasePart(join(root, name), name, scanner) : [];
    const mirrors = [FULL_MIRROR, 'transcript.jsonl'].flatMap((log) => file(`brain/${id}/${LOGS}/${log}`, 'jsonl'));
    const encrypted = files.has(`${id}.pb`) ? file(`conversations/${id}.pb`, 'opaque') : [];
    const main: Part[] = [...database, ...mirrors, ...encrypted];
    if (!main[0]) return [];
    const isUnreadable = database.length + mirrors.length === 0;
    const picks = history.get(id);
    const parts: Part[] = [
      ...main,
      ...file(`annotations/${id}.pbtxt`, 'text'),
      ...(picks ? [{ name: HISTORY_FILE, path: historyPath, format: 'excerpt', picks } as const] : []),
      ...brainFiles(root, id, main[0].path, isUnreadable, scanner).filter(
        (side) => !main.some((part) => part.name === side.name),
      ),
    ];
    const hints = { ...summaries.get(id), id, ...(isUnreadable && { encrypted: main[0].name }) };
    return [{ key: join(root, name), parts, rank: database.length > 0 ? 0 : isUnreadable ? -2 : -1, hints }];
  });
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const name = basename(path);
  if (name.endsWith('.jsonl') && MIRROR_LINE.test(head)) {
    const id = UUID.exec(name)?.[0] ?? /brain[\\/]([^\\/]+)[\\/]\.system_generated/.exec(path)?.[1];
    const parts = scanner.file({ name, path, format: 'jsonl', rewritten: true });
    return [{ key: path, parts, rank: -1, hints: id ? { id } : { key: path } }];
  }
  if (!name.endsWith('.db') || !head.startsWith('SQLite format 3')) return [];
  const isOurs = scanner.remember(path, 'is-antigravity-store', () =>
    readForeignDatabase(path, (db) => columnsOf(db, 'steps').has('step_payload')),
  );
  return isOurs ? [{ key: path, parts: databasePart(path, name, scanner), hints: { id: name.slice(0, -3) } }] : [];
}

/** The file holds one conversation, so its own stamp serves. */
function databasePart(path: string, name: string, scanner: Scanner): RowsPart[] {
  const stamp = scanner.fileStamp(path);
  return stamp ? [{ name, path, format: 'rows', selector: '', ...stamp }] : [];
}

/**
 * Plans, uploads and a file for each tool result. There can be thousands, so they are listed again only when the
 * conversation changes. Of an encrypted conversation, the plans are all that can be read.
 */
function brainFiles(root: string, id: string, mainPath: string, readsPlans: boolean, scanner: Scanner): FilePart[] {
  const folder = join(root, 'brain', id);
  const list = (): FilePart[] =>
    scanner
      .walk(folder, BRAIN_DEPTH, (name) => !['.git', 'node_modules', 'scratch'].includes(name))
      .flatMap((path) => {
        const isPlan = readsPlans && path.endsWith('.md') && path === join(folder, basename(path));
        return scanner.file({
          name: nameWithin(root, path),
          path,
          format: isPlan ? 'text' : 'opaque',
        });
      });
  return scanner.remember(mainPath, 'antigravity-brain', list) ?? [];
}

/** A cache that can lack conversations and columns. */
function summariesIn(path: string): [id: string, hints: Hints][] {
  const rows = readForeignDatabase(path, (db) =>
    columnsOf(db, 'conversation_summaries').has('conversation_id')
      ? db.prepare('SELECT * FROM conversation_summaries').all()
      : [],
  );
  return rows.map(asObject).map((row) => {
    const cwd = pathOfUri(asStrings(parseJson(row.workspace_uris))[0] ?? row.workspace_uris);
    const stated = { title: asString(row.title), parent: asString(row.parent_conversation_id), cwd };
    const entries = Object.entries(stated).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
    return [String(row.conversation_id), Object.fromEntries(entries)];
  });
}
