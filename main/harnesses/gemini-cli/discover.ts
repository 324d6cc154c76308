import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../../shared/group-by.ts';
import { asObject, parseJson } from '../../../shared/json.ts';
import { withoutByteOrderMark } from '../../stores/lines.ts';
import { peek } from '../../stores/peek.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';
import { hashOfProject } from './project-hash.ts';

/** Early Qwen Code kept the same layout, and differs in what it calls the model's messages. */
export type Speaker = 'gemini' | 'qwen';

interface ChatFile {
  readonly part: FilePart;
  readonly cwd: string | undefined;
  readonly parentId?: string;
}

const CHAT_NAME = /^session-.*\.jsonl?$/;
const SET_ASIDE = /^\._|\.(unreadable|tmp)-/;
const HEAD_BYTES = 64 * 1024;

export function discoverChats(root: string, scanner: Scanner, speaker: Speaker): Source[] {
  const projects = scanner.list(join(root, 'tmp')).folders;
  if (projects.length === 0) return [];
  const folders = projectFolders(root, projects, scanner);
  const owner = ({ part }: ChatFile): string => {
    if (basename(root) === '.gemini' || basename(root) === '.qwen') return basename(root).slice(1);
    return part.format === 'json' ? (headOf(part, scanner)?.speaker ?? 'gemini') : 'gemini';
  };
  const chats = projects
    .flatMap((project) => chatsOf(root, project, folders.get(project), scanner))
    .filter((chat) => owner(chat) === speaker);
  // A name ends in the start of the id, so only files that agree in it need to be opened.
  const alike = groupBy(chats, ({ part }) => part.name.replace(/\.jsonl?$/, '').slice(-8));
  return [...alike.values()]
    .flatMap((group) =>
      group.length === 1 ? [group] : [...groupBy(group, ({ part }) => headOf(part, scanner)?.id ?? part.path).values()],
    )
    .flatMap(sourceOf);
}

export function adoptChat(path: string, head: string, scanner: Scanner, speaker: Speaker): Source[] {
  const isChat = /\.jsonl?$/.test(path) && ['sessionId', 'projectHash'].every((key) => head.includes(`"${key}"`));
  if (!isChat || !/^\s*\{[^{[]*"projectHash"/.test(head) || speakerOf(head) !== speaker) return [];
  const inChats = basename(dirname(dirname(path))) === 'chats';
  const parentId = inChats ? basename(dirname(path)) : undefined;
  return sourceOf(partOf(basename(path), path, scanner).map((part) => ({ part, cwd: undefined, parentId })));
}

function speakerOf(head: string): Speaker {
  return /"type"\s*:\s*"qwen"/.test(head) ? 'qwen' : 'gemini';
}

function headOf(part: FilePart, scanner: Scanner): { id?: string; speaker: Speaker } | undefined {
  return scanner.remember(part.path, 'gemini-head', () => {
    const head = peek(part, HEAD_BYTES);
    return { id: /"sessionId"\s*:\s*"([^"\\]+)"/.exec(head)?.[1], speaker: speakerOf(head) };
  });
}

/** The working folder for each name under `tmp`, which is a short name or the hash of a path. */
function projectFolders(root: string, projects: readonly string[], scanner: Scanner): Map<string, string> {
  const text = (path: string): string | undefined =>
    scanner.remember(path, 'gemini-text', () => withoutByteOrderMark(readFileSync(path, 'utf8')).trim());
  const registry = asObject(asObject(parseJson(text(join(root, 'projects.json')))).projects);
  const folders = new Map(Object.entries(registry).map(([path, name]) => [String(name), path]));
  for (const project of projects) {
    const path = text(join(root, 'tmp', project, '.project_root'));
    if (path) folders.set(project, path);
  }
  for (const path of [...folders.values()]) folders.set(hashOfProject(path), path);
  return folders;
}

function chatsOf(root: string, project: string, cwd: string | undefined, scanner: Scanner): ChatFile[] {
  const chats = `tmp/${project}/chats`;
  const chat = (name: string, parentId?: string): ChatFile[] =>
    SET_ASIDE.test(basename(name))
      ? []
      : partOf(name, join(root, name), scanner).map((part) => ({ part, cwd, parentId }));
  const { files, folders } = scanner.list(join(root, chats));
  return [
    ...files.filter((name) => CHAT_NAME.test(name)).flatMap((name) => chat(`${chats}/${name}`)),
    ...folders.flatMap((parentId) =>
      scanner
        .list(join(root, chats, parentId))
        .files.filter((name) => /\.jsonl?$/.test(name))
        .flatMap((name) => chat(`${chats}/${parentId}/${name}`, parentId)),
    ),
  ];
}

function partOf(name: string, path: string, scanner: Scanner): FilePart[] {
  return scanner.file({ name, path, format: name.endsWith('.jsonl') ? 'jsonl' : 'json' });
}

/** A log goes before the documents that it took over from, and a fuller document before its stale copy. */
function sourceOf(chats: readonly ChatFile[]): Source[] {
  const parts = chats.map(({ part }) => part);
  const documents = parts.filter(({ format }) => format === 'json').sort((a, b) => b.size - a.size);
  const ordered = [...parts.filter(({ format }) => format === 'jsonl'), ...documents];
  const [first] = ordered;
  if (!first) return [];
  const cwd = chats.find((chat) => chat.cwd)?.cwd;
  const parentId = chats.find((chat) => chat.parentId)?.parentId;
  const hints = { layout: 'gemini', name: basename(first.name), ...(cwd && { cwd }), ...(parentId && { parentId }) };
  return [{ key: first.path, parts: ordered, hints }];
}
