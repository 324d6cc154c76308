import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObjects, parseJson } from '../../../shared/json.ts';
import { withoutByteOrderMark } from '../../stores/lines.ts';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';
import { EXTENSION, SESSION_ID, TASK_HISTORY } from './roots.ts';

/** Cline's relatives have task folders too, but name them by UUID. */
export const TASK_ID = /^\d{13}$/;
export const MESSAGES = '.messages.json';
export const COMPACTION = '.compaction.json';
export const TASK_FILES = {
  panel: 'ui_messages.json',
  api: 'api_conversation_history.json',
  metadata: 'task_metadata.json',
  overrides: 'context_history.json',
} as const;

const ENTRY_FIELDS = [
  ...['cwdOnTaskInitialization', 'modelId', 'conversationHistoryDeletedRange'],
  ...['tokensIn', 'tokensOut', 'cacheReads', 'cacheWrites', 'totalCost'],
];

export function discover(root: string, scanner: Scanner): Source[] {
  const foldersIn = (parent: string, name: RegExp): string[] =>
    scanner.list(parent).folders.flatMap((folder) => (name.test(folder) ? join(parent, folder) : []));
  const sessions = [...foldersIn(join(root, 'sessions'), /^[^.]/), ...foldersIn(root, SESSION_ID)];
  const tasks = foldersIn(join(root, 'tasks'), TASK_ID);
  const entries = tasks.length > 0 ? taskEntries(root, scanner) : new Map<string, string>();
  return [
    ...sessions.flatMap((folder) => sessionSource(root, folder, scanner)),
    ...tasks.flatMap((folder) => taskSource(root, folder, entries.get(basename(folder)), scanner)),
  ];
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const folder = dirname(path);
  const alone = (name: string, layout: string): Source[] => {
    const parts = scanner.file({ name, path, format: 'json' });
    return [{ key: path, rank: -1, parts, hints: { layout } }];
  };
  if (/^\s*\{[\s\S]*"agent"\s*:\s*"\w+",\s*"sessionId"\s*:/.test(head.slice(0, 400))) {
    const whole = sessionSource(dirname(folder), folder, scanner);
    return whole.length > 0 ? whole : alone(basename(path), 'session');
  }
  const isPanel = /^\s*\[\s*\{\s*"ts"\s*:\s*\d+,\s*"type"\s*:\s*"say"/.test(head);
  const isApi = /^\s*\[\s*\{\s*"role"\s*:\s*"user"[\s\S]{0,120}?"<task>/.test(head);
  if (!isPanel && !isApi) return [];
  const name = isPanel ? TASK_FILES.panel : TASK_FILES.api;
  if (basename(path) !== name || !TASK_ID.test(basename(folder))) return alone(name, 'task');
  return taskSource(dirname(folder), folder, undefined, scanner);
}

/** The files that `decoded` names come first and in its order. All others are only kept. */
function partsOf(
  root: string,
  folder: string,
  decoded: readonly string[],
  files: readonly string[],
  scanner: Scanner,
): FilePart[] {
  const others = files.filter((name) => !decoded.includes(name) && !/\.(lock|tmp)\b/.test(name));
  return [...decoded, ...others].flatMap((file) => {
    const path = join(folder, file);
    const name = nameWithin(root, path);
    return scanner.file({ name, path, format: decoded.includes(file) ? 'json' : 'opaque' });
  });
}

/** A folder that lacks a file which Cline always writes is a poorer record of its session. */
function rankOf(files: readonly string[], expected: readonly string[]): number | undefined {
  return expected.every((name) => files.includes(name)) ? undefined : -1;
}

function sessionSource(root: string, folder: string, scanner: Scanner): Source[] {
  const id = basename(folder);
  const { files } = scanner.list(folder);
  if (!files.includes(id + MESSAGES)) return [];
  const agents = files.filter((name) => name.endsWith(MESSAGES) && name !== id + MESSAGES && !name.startsWith('._'));
  const parts = partsOf(root, folder, [id + MESSAGES, `${id}.json`, id + COMPACTION, ...agents], files, scanner);
  const rank = rankOf(files, [`${id}.json`]);
  return [{ key: join(folder, id + MESSAGES), parts, rank, hints: { layout: 'session', id } }];
}

function taskSource(root: string, folder: string, entry: string | undefined, scanner: Scanner): Source[] {
  const { files } = scanner.list(folder);
  if (!files.includes(TASK_FILES.panel) && !files.includes(TASK_FILES.api)) return [];
  // A task's own settings can hold provider keys.
  const kept = files.filter((name) => name !== 'settings.json');
  const parts = partsOf(root, folder, Object.values(TASK_FILES), kept, scanner);
  const inEditor = folder.includes(EXTENSION) && { editor: 'yes' };
  const hints = { layout: 'task', id: basename(folder), ...(entry && { entry }), ...inEditor };
  return [{ key: folder, parts, rank: rankOf(files, [TASK_FILES.panel, TASK_FILES.api]), hints }];
}

/**
 * All tasks share one list, which is rewritten whenever any of them changes. Each is given its own few fields
 * as a hint, so the list is parsed once and not once a task.
 */
function taskEntries(root: string, scanner: Scanner): Map<string, string> {
  const path = join(root, TASK_HISTORY);
  const read = (): [string, string][] => {
    const list = parseJson(withoutByteOrderMark(readFileSync(path, 'utf8')));
    if (!Array.isArray(list)) throw new Error('it is not a whole JSON list');
    return asObjects(list).map((entry) => [String(entry.id), JSON.stringify(entry, ENTRY_FIELDS)]);
  };
  return new Map(scanner.remember(path, 'cline-task-entries', read));
}
