import { basename, dirname, join } from 'node:path';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Part, Source } from '../../stores/source.ts';
import { stampSessions, stampTodos } from './databases.ts';
import { HISTORY_FOLDER, LOG_FILE, SESSION_DATABASE, STATE_FOLDER, STORE_DATABASE, WORKSPACE_FILE } from './layout.ts';

/** The rest of a session's folder is locks, backups of the user's files and whatever the agent left there. */
const KEPT_FILES = ['plan.md', SESSION_DATABASE, `${SESSION_DATABASE}-wal`];
const FOLDER_RANK = 2;

export function discoverSessions(root: string, scanner: Scanner): Source[] {
  const state = scanner.list(join(root, STATE_FOLDER));
  const visible = (names: readonly string[], suffix = ''): string[] =>
    names.filter((name) => !name.startsWith('.') && name.endsWith(suffix));
  const logs = [
    ...visible(state.folders).flatMap((id) => folderSource(root, join(root, STATE_FOLDER, id), scanner)),
    ...visible(state.files, '.jsonl').flatMap((name) => fileSource(root, join(root, STATE_FOLDER, name), scanner)),
  ];
  const documents = visible(scanner.list(join(root, HISTORY_FOLDER)).files, '.json');
  return [
    ...withStoreRows(root, logs, scanner),
    ...documents.flatMap((name) => fileSource(root, join(root, HISTORY_FOLDER, name), scanner)),
  ];
}

export function adoptLog(path: string, head: string, scanner: Scanner): Source[] {
  const isLog =
    path.endsWith('.jsonl') && /"type"\s*:\s*"session\.start"/.test(head) && /"(copilotVersion|producer)"/.test(head);
  const isDocument = path.endsWith('.json') && /^\s*\{[^{[]*"sessionId"[^{[]*"chatMessages"/.test(head);
  if (isLog && basename(path) === LOG_FILE) return folderSource(dirname(path), dirname(path), scanner);
  return isLog || isDocument ? fileSource(dirname(path), path, scanner) : [];
}

function fileAt(root: string, path: string, format: FilePart['format'], scanner: Scanner): FilePart[] {
  // A rewind cuts the log back.
  const rewritten = format === 'jsonl' || undefined;
  return scanner.file({ name: nameWithin(root, path), path, format, rewritten });
}

function fileSource(root: string, path: string, scanner: Scanner): Source[] {
  const isLog = path.endsWith('.jsonl');
  const parts = fileAt(root, path, isLog ? 'jsonl' : 'json', scanner);
  return [{ key: path, parts, rank: isLog ? 1 : 0, hints: { sessionId: basename(path).replace(/\.jsonl?$/, '') } }];
}

function folderSource(root: string, folder: string, scanner: Scanner): Source[] {
  const file = (name: string, format: FilePart['format']): FilePart[] =>
    fileAt(root, join(folder, name), format, scanner);
  const [log] = file(LOG_FILE, 'jsonl');
  if (!log) return [];
  const checkpoints = scanner.list(join(folder, 'checkpoints')).files.filter((name) => name.endsWith('.md'));
  const kept = KEPT_FILES.flatMap((name) => file(name, 'opaque')).filter(({ size }) => size > 0);
  const parts = [
    log,
    ...file(WORKSPACE_FILE, 'text'),
    ...checkpoints.flatMap((name) => file(join('checkpoints', name), /^\d/.test(name) ? 'text' : 'opaque')),
    ...kept,
    ...kept.flatMap((part) => (basename(part.path) === SESSION_DATABASE ? todoRows(part, scanner) : [])),
  ];
  return [{ key: log.path, parts, rank: FOLDER_RANK, hints: { sessionId: basename(folder) } }];
}

function todoRows({ name, path, modifiedAt }: FilePart, scanner: Scanner): Part[] {
  const stamp = scanner.remember(path, 'copilot-todos', () => stampTodos(path));
  return stamp ? [{ name: `${name}#todos`, path, format: 'rows', selector: '', stamp, modifiedAt }] : [];
}

function withStoreRows(root: string, sources: readonly Source[], scanner: Scanner): readonly Source[] {
  if (sources.length === 0) return sources;
  const path = join(root, STORE_DATABASE);
  const stamps = new Map(scanner.remember(path, 'copilot-stamps', () => stampSessions(path)));
  return sources.map((source) => {
    const selector = source.hints?.sessionId ?? '';
    const stamp = stamps.get(selector);
    if (stamp === undefined) return source;
    return {
      ...source,
      parts: [...source.parts, { name: STORE_DATABASE, path, format: 'rows', selector, stamp, modifiedAt: 0 }],
    };
  });
}
