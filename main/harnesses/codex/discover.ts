import { basename, join, sep } from 'node:path';
import { asObject, asString } from '../../../shared/json.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { ExcerptPart, FilePart, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';

export const TITLES_FILE = 'session_index.jsonl';
export const HISTORY_FILE = 'history.jsonl';

const FOLDERS = ['sessions', 'archived_sessions'];
const DATE_FOLDER_DEPTH = 3;
const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const ROLLOUT = /^rollout-.*\.jsonl(\.zst)?$/;
const IDS = new RegExp(`(${UUID})(?:_(${UUID}))?\\.jsonl(?:\\.zst)?$`, 'i');
const FIRST_LINE = /^\s*\{[^\n]*?("type":\s*"session_meta"|"id":[^\n]*"timestamp":[^\n]*"instructions":)/;

/** A thread's files by page id. The first page has none. */
type Pages = Map<string, FilePart>;

export function roots({ home, env }: Place): string[] {
  return [env.CODEX_HOME || join(home, '.codex')];
}

export function watched(root: string): string[] {
  return [...FOLDERS, TITLES_FILE, HISTORY_FILE].map((name) => join(root, name));
}

/** One source for each thread: its pages, then its lines of the files that all threads share. */
export function discover(root: string, scanner: Scanner): Source[] {
  const titlesOf = excerpts(root, TITLES_FILE, 'id', scanner);
  const historyOf = excerpts(root, HISTORY_FILE, 'session_id', scanner);
  return [...pagesByThread(root, scanner)].flatMap(([thread, pages]) => {
    // Page ids are UUIDv7, so they sort in the order in which the rewinds happened.
    const files = [...pages].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, file]) => file);
    return sourceOf(files, [...titlesOf(thread), ...historyOf(thread)]);
  });
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  const name = basename(path);
  const isOurs = name.endsWith('.zst') ? ROLLOUT.test(name) : name.endsWith('.jsonl') && FIRST_LINE.test(head);
  return isOurs ? sourceOf(rolloutPart(path, name, scanner), []) : [];
}

/** From the file's name and not its place among the pages, which changes when an older one is deleted. */
export function pageIdOf(name: string): string {
  return IDS.exec(name)?.[2] ?? '0';
}

function sourceOf(files: readonly FilePart[], shared: readonly ExcerptPart[]): Source[] {
  const [first] = files;
  if (!first) return [];
  const thread = IDS.exec(first.name)?.[1] ?? basename(first.name).replace(/\.jsonl(\.zst)?$/, '');
  return [{ key: first.path, parts: [...files, ...shared], hints: { thread } }];
}

function pagesByThread(root: string, scanner: Scanner): Map<string, Pages> {
  const threads = new Map<string, Pages>();
  for (const folder of FOLDERS) {
    const base = join(root, folder);
    for (const path of scanner.walk(base, DATE_FOLDER_DEPTH)) {
      if (!ROLLOUT.test(basename(path))) continue;
      const [file] = rolloutPart(path, folder + path.slice(base.length).replaceAll(sep, '/'), scanner);
      if (!file) continue;
      const [, thread = path, page = ''] = IDS.exec(path) ?? [];
      const pages: Pages = threads.get(thread) ?? new Map();
      const rival = pages.get(page);
      if (!rival || isBetter(file, rival)) threads.set(thread, pages.set(page, file));
    }
  }
  return threads;
}

/** Only the plain form is appended to, and of two plain forms the longer has more. */
function isBetter(file: FilePart, rival: FilePart): boolean {
  return file.compression === rival.compression ? file.size > rival.size : !file.compression;
}

function rolloutPart(path: string, name: string, scanner: Scanner): FilePart[] {
  return scanner.file({ name, path, format: 'jsonl', ...(name.endsWith('.zst') && { compression: 'zstd' }) });
}

function excerpts(root: string, name: string, idField: string, scanner: Scanner): (thread: string) => ExcerptPart[] {
  const path = join(root, name);
  const byThread = scanner.linesByOwner(path, (value) => asString(asObject(value)[idField]));
  return (thread) => {
    const picks = byThread.get(thread);
    return picks ? [{ name, path, format: 'excerpt', picks }] : [];
  };
}
