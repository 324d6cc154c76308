import { closeSync, openSync, readSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { asObject, asString } from '../../../shared/json.ts';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Part, Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { HISTORY_PART, type PartRole, sideFileRole } from './layout.ts';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const SESSION_ID_FIELD = /"sessionId"\s*:\s*"([^"\\]+)"/;
const SIDE_FOLDER_DEPTH = 12;
const HEAD_BYTES = 1 << 20;
/** A larger output is archived, but its event holds only the part that the transcript quotes. */
const LARGEST_OUTPUT_BYTES = 16 << 20;

/** In the order of decoding: each kind of file refers to what those before it hold. */
const SIDE_PARTS: readonly (readonly [PartRole | undefined, Pick<FilePart, 'format' | 'replayable'>])[] = [
  ['agent', { format: 'jsonl' }],
  ['model-calls', { format: 'jsonl' }],
  ['agent-meta', { format: 'json', replayable: true }],
  ['custom-title', { format: 'json', replayable: true }],
  ['tool-output', { format: 'text', replayable: true }],
  [undefined, { format: 'opaque' }],
];

interface SessionFiles {
  readonly id: string;
  /** Absent where subagents' files have outlived it. */
  transcript?: string;
  readonly sideFiles: string[];
}

/** Sessions from before the variable was set are still in the usual place. */
export function storeFolders({ home, env }: Place): string[] {
  const usual = join(home, '.claude');
  return [...new Set([env.CLAUDE_CONFIG_DIR || usual, usual].map((folder) => resolve(folder)))];
}

/** One source for each session under a root, or for those whose id is `wanted`. */
export function discoverSessions(root: string, scanner: Scanner, wanted?: (id: string) => boolean): Source[] {
  const projects = join(root, 'projects');
  const sessions = scanner.list(projects).folders.flatMap((slug) => sessionsIn(join(projects, slug), scanner, wanted));
  if (sessions.length === 0) return [];
  const historyPath = join(root, HISTORY_PART);
  const history = scanner.linesByOwner(historyPath, (entry) => asString(asObject(entry).sessionId));
  const todoFiles = todoFilesBySession(root, scanner);
  return sessions.flatMap((session) => {
    if (!session.transcript) return sourceOf(root, session, [], scanner);
    const picks = history.get(session.id);
    const typed: Part[] = picks ? [{ name: HISTORY_PART, path: historyPath, format: 'excerpt', picks }] : [];
    const sideFiles = [...session.sideFiles, ...todoFiles(session.id)];
    return sourceOf(root, { ...session, sideFiles }, typed, scanner);
  });
}

export function adoptTranscript(path: string, head: string, scanner: Scanner): Source[] {
  if (!path.endsWith('.jsonl') || !looksLikeTranscript(head)) return [];
  const id = basename(path, '.jsonl');
  const session =
    sideFileRole(basename(path)) === 'agent'
      ? { id, sideFiles: [path] }
      : { id, transcript: path, sideFiles: scanner.walk(join(dirname(path), id), SIDE_FOLDER_DEPTH) };
  return sourceOf(dirname(path), session, [], scanner);
}

/** Relatives of the format have `parentUuid` too, but not these fields and types. */
function looksLikeTranscript(head: string): boolean {
  if (/"message"\s*:\s*\{\s*"role"\s*:\s*"\w+"\s*,\s*"parts"/.test(head)) return false;
  return /"(isSidechain|leafUuid)"\s*:|"type"\s*:\s*"(queue-operation|file-history-snapshot|permission-mode)"/.test(
    head,
  );
}

function sessionsIn(folder: string, scanner: Scanner, wanted: (id: string) => boolean = () => true): SessionFiles[] {
  const sessions = new Map<string, SessionFiles>();
  const session = (id: string): SessionFiles => {
    const known = sessions.get(id) ?? { id, sideFiles: [] };
    sessions.set(id, known);
    return known;
  };
  const { files, folders } = scanner.list(folder);
  for (const name of files) {
    if (!name.endsWith('.jsonl') || name.startsWith('._')) continue;
    const path = folder + sep + name;
    const stem = name.slice(0, -'.jsonl'.length);
    // Release 2.0 put subagents beside the sessions, where only their lines say whose they are.
    if (sideFileRole(name) !== 'agent') session(stem).transcript = path;
    else session(scanner.remember(path, 'claude-owner', () => ownerOf(path)) ?? stem).sideFiles.push(path);
  }
  for (const name of folders) {
    if (!wanted(name) || !(sessions.has(name) || UUID.test(name))) continue;
    for (const path of scanner.walk(folder + sep + name, SIDE_FOLDER_DEPTH)) session(name).sideFiles.push(path);
  }
  return [...sessions.values()].filter(({ id }) => wanted(id));
}

function ownerOf(agentFile: string): string | null {
  const file = openSync(agentFile, 'r');
  try {
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    return SESSION_ID_FIELD.exec(head.toString('utf8', 0, readSync(file, head)))?.[1] ?? null;
  } finally {
    closeSync(file);
  }
}

/** The todo state that a resumed session starts from: `tasks/<id>/*`, or `todos/<id>-agent-*` in older releases. */
function todoFilesBySession(root: string, scanner: Scanner): (id: string) => string[] {
  const withTasks = new Set(scanner.list(join(root, 'tasks')).folders);
  const todos = new Map<string, string[]>();
  for (const name of scanner.list(join(root, 'todos')).files) {
    const [id = name] = name.split('-agent-');
    todos.set(id, [...(todos.get(id) ?? []), join(root, 'todos', name)]);
  }
  return (id) => [...(withTasks.has(id) ? scanner.walk(join(root, 'tasks', id), 0) : []), ...(todos.get(id) ?? [])];
}

function sourceOf(root: string, session: SessionFiles, shared: readonly Part[], scanner: Scanner): Source[] {
  const named = (path: string): { name: string; path: string } => ({ name: nameWithin(root, path), path });
  const sideFiles = session.sideFiles.filter((path) => !/^\._|\.lock$/.test(basename(path))).map(named);
  const files = [
    ...(session.transcript ? scanner.file({ ...named(session.transcript), format: 'jsonl' }) : []),
    ...(sideFiles.length > 0 ? sideParts(sideFiles, scanner) : []),
  ].map(onlyKeptIfHuge);
  const [first] = files;
  if (first?.format !== 'jsonl' || sideFileRole(first.name) === 'model-calls') return [];
  // Copied history can still carry the id of the session it came from, so a file's name is the better witness.
  const hints: Source['hints'] = UUID.test(session.id) ? { sessionId: session.id } : { name: session.id };
  return [{ key: first.path, parts: [...files, ...shared], hints }];
}

function sideParts(files: readonly Pick<FilePart, 'name' | 'path'>[], scanner: Scanner): FilePart[] {
  return SIDE_PARTS.flatMap(([role, kind]) =>
    files.flatMap((file) => (sideFileRole(file.name) === role ? scanner.file({ ...file, ...kind }) : [])),
  );
}

function onlyKeptIfHuge(part: FilePart): FilePart {
  return part.format === 'text' && part.size > LARGEST_OUTPUT_BYTES ? { ...part, format: 'opaque' } : part;
}
