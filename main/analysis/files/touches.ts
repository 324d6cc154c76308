import { posix } from 'node:path';
import type { EventOf, FileEdit, LineRange, ToolCall } from '../../../shared/events.ts';
import type { FileStep, SessionFile } from '../../../shared/files.ts';
import { ANYWHERE, type Write, writesOf } from './shell-writes.ts';

/** Something that may have changed files without the transcript saying how. */
export interface Disturbance {
  readonly cause: 'command' | 'subagent' | 'tool' | 'rewind';
  readonly writes: readonly Write[];
}

/** What one call means for files, without any content, so that those of a huge session fit in memory. */
export interface Touch {
  readonly seq: number;
  readonly abandoned: boolean;
  readonly steps: ReadonlyMap<string, FileStep>;
  readonly lines?: LineRange;
  readonly disturbance?: Disturbance;
}

export interface FileHistory {
  readonly touches: readonly Touch[];
  /** The whole call. Only those between a moment and the nearest whole records are asked for. */
  callAt(seq: number): ToolCall | undefined;
  /** The whole result of a call. */
  textAt(seq: number): string | undefined;
}

const PATH_LIKE = /[\w.@/-]{1,200}\.[A-Za-z]\w{0,9}\b/g;

/** One spelling for a file, however a call wrote it. */
function fullPath(cwd: string | null, path: string): string {
  const joined = cwd === null || /^(?:[\\/~]|[a-z]+:)/i.test(path) ? path : `${cwd}/${path}`;
  if (!/^(?:[a-z]:[\\/]|\\\\)/i.test(joined)) return joined.includes('://') ? joined : posix.normalize(joined);
  const tidy = posix.normalize(joined.replaceAll('\\', '/')).replaceAll('/', '\\');
  return joined.startsWith('\\\\') ? `\\${tidy}` : cwd?.[1] === ':' ? sameDrive(cwd, tidy) : tidy;
}

function sameDrive(cwd: string, path: string): string {
  return path.charAt(0).toLowerCase() === cwd.charAt(0).toLowerCase() ? cwd.charAt(0) + path.slice(1) : path;
}

function disturbanceOf(tool: ToolCall, cwd: string | null): Disturbance | undefined {
  const { action, command, name, path, input = '', edits, outcome } = tool;
  if (action === 'delegate') return { cause: 'subagent', writes: [ANYWHERE] };
  if (action === 'shell' || (action === 'edit' && !edits?.length && !path)) {
    const writes = command === undefined ? [{ ...ANYWHERE, by: name }] : writesOf(command, cwd, outcome === 'ok');
    return writes.length > 0 ? { cause: 'command', writes } : undefined;
  }
  const targets = action === 'other' ? [...new Set([path ?? [], input.match(PATH_LIKE) ?? []].flat())] : [];
  const writes = targets.map((target) => ({ ...ANYWHERE, target, by: name }));
  return writes.length > 0 ? { cause: 'tool', writes } : undefined;
}

export function touchOf({ seq, at, abandoned = false, tool }: EventOf<'tool'>, cwd: string | null): Touch {
  const steps = new Map<string, FileStep>();
  // A command's recorded changes were made, however it then ended.
  const outcome = tool.action === 'shell' && tool.edits?.some(({ patch }) => patch) ? 'ok' : tool.outcome;
  const add = (path: string, act: FileStep['act'], edits: number[], otherPath?: string): void => {
    const earlier = steps.get(path)?.edits ?? [];
    steps.set(path, { seq, at, act, outcome, abandoned, edits: [...earlier, ...edits], otherPath });
  };
  const isRefused = tool.action === 'edit' && outcome === 'failed';
  const disturbance = isRefused ? undefined : disturbanceOf(tool, cwd);
  // A harness that reads through its shell names the file of a command such as `cat`.
  const isRead = tool.action === 'read' || (tool.action === 'shell' && !disturbance);
  if (tool.path && !tool.edits?.length && (isRead || tool.action === 'edit')) {
    add(fullPath(cwd, tool.path), isRead ? 'read' : 'modify', []);
  }
  tool.edits?.forEach(({ path, change, movedTo = path }: FileEdit, index) => {
    const [from, to] = [fullPath(cwd, path), fullPath(cwd, movedTo)];
    add(from, from === to ? change : 'move', [index], from === to ? undefined : to);
    if (from !== to) add(to, 'arrival', [index], from);
  });
  return { seq, abandoned, steps, lines: tool.fileLines, disturbance };
}

export function stepsOf(touches: readonly Touch[], path: string): FileStep[] {
  return touches.flatMap(({ steps }) => steps.get(path) ?? []);
}

/** Changed files first, then by path. */
export function listFiles(touches: readonly Touch[]): SessionFile[] {
  const files = new Map<string, SessionFile>();
  for (const [path, { act, outcome }] of touches.flatMap(({ steps }) => [...steps])) {
    const file = files.get(path) ?? { path, reads: 0, changes: 0, failures: 0 };
    const gone = act === 'delete' ? 'deleted' : act === 'move' ? 'moved' : undefined;
    if (outcome === 'failed') files.set(path, { ...file, failures: file.failures + 1 });
    else if (act === 'read') files.set(path, { ...file, reads: file.reads + 1, gone });
    else files.set(path, { ...file, changes: file.changes + 1, gone });
  }
  return [...files.values()].sort(
    (one, other) => Math.sign(other.changes) - Math.sign(one.changes) || (one.path < other.path ? -1 : 1),
  );
}
