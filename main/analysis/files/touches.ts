import { posix } from 'node:path';
import type { EventOf, FileEdit, ToolCall } from '../../../shared/events.ts';
import type { Doubt, FileStep, SessionFile } from '../../../shared/files.ts';
import { oneLine } from '../../../shared/text.ts';
import { redact } from '../redaction/redact.ts';
import { mayBeTarget, writtenTargets } from './shell-writes.ts';

/** Something that may have changed files without the transcript saying how. */
interface Disturbance {
  readonly cause: 'command' | 'subagent' | 'tool' | 'rewind';
  readonly detail: string;
  readonly targets: readonly string[];
}

/** What one call means for files, without any content, so that those of a huge session fit in memory. */
export interface Touch {
  readonly seq: number;
  readonly abandoned: boolean;
  readonly steps: ReadonlyMap<string, FileStep>;
  readonly disturbance?: Disturbance;
}

const REWIND: Disturbance = { cause: 'rewind', detail: '', targets: ['.'] };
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

function disturbanceOf({ action, command, name, path, input = '', edits }: ToolCall): Disturbance | undefined {
  if (action === 'delegate') return { cause: 'subagent', detail: '', targets: ['.'] };
  if (action === 'shell' || (action === 'edit' && !edits?.length && !path)) {
    const targets = command === undefined ? ['.'] : writtenTargets(command);
    return targets.length > 0 ? { cause: 'command', detail: (command ?? name).slice(0, 600), targets } : undefined;
  }
  const targets = action === 'other' ? [...new Set([path ?? [], input.match(PATH_LIKE) ?? []].flat())] : [];
  return targets.length > 0 ? { cause: 'tool', detail: name, targets } : undefined;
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
  const disturbance = isRefused ? undefined : disturbanceOf(tool);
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
  return { seq, abandoned, steps, disturbance };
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

function describe({ cause, detail }: Disturbance): string {
  if (cause === 'subagent') return 'A subagent may have changed it.';
  if (cause === 'rewind') return 'A rewind may have put an earlier version back.';
  // Redacted before it is shortened, since half a secret can no longer be masked.
  return `A ${cause} may have changed it: ${oneLine(redact(detail).text, 120)}`;
}

/** Why the file may have changed unseen since the touch before this one, and in this one. */
export function doubtsAt(touches: readonly Touch[], position: number, path: string): Doubt[] {
  const touch = touches[position];
  if (!touch) return [];
  const step = touch.steps.get(path);
  const isExplained = step !== undefined && step.outcome !== 'failed';
  const isRewound = touches[position - 1]?.abandoned && !touch.abandoned;
  const disturbances = [isRewound ? [REWIND] : [], isExplained ? [] : (touch.disturbance ?? [])].flat();
  return disturbances
    .filter(({ targets }) => targets.some((target) => mayBeTarget(path, target)))
    .map((disturbance) => ({ seq: touch.seq, reason: describe(disturbance) }));
}
