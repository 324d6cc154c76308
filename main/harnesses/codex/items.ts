/** The display copies of tool calls. They know more than the output does: the true status, line numbers, the child's id. */
import { unescape as unescapeUrl } from 'node:querystring';
import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import { asCount, asNumber, asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import { textsOf, withoutImages } from './content.ts';
import { addEvent, amendEvent, digest, type Line } from './line.ts';
import { directCall } from './open-calls.ts';
import { exitOutcome } from './results.ts';
import type { Call, State } from './state.ts';
import { commandLine, describeCall, pathFrom } from './tools.ts';

const WHOLE_FILE_READ = /^cat [^\s|;&<>*?-][^\s|;&<>*?]*$/;
const TRUNCATED = /\d+ (tokens|chars|bytes|lines) (truncated|omitted)/;

export function readCommandRun(line: Line, item: JsonObject): void {
  // What the person ran with `!` is told by a message of its own.
  if (item.source === 'user_shell') {
    line.out.repetition(line.ref);
    return;
  }
  const command = commandLine(item.command) ?? '';
  const text = withoutImages(asString(item.aggregated_output) ?? '');
  const ended = { ...exitOutcome(asNumber(item.exit_code)), ...(hasFailed(item) && { outcome: 'failed' as const }) };
  const path = fileRead(item, line.state.cwd);
  const isWholeFile = path && ended.outcome === 'ok' && WHOLE_FILE_READ.test(command) && !TRUNCATED.test(text);
  const facts = { ...ended, ...durationOf(item), ...(path && { path }), ...(isWholeFile && { fileContent: text }) };
  const fresh: ToolCall = { name: 'exec_command', action: 'shell', outcome: 'none', command };
  complete(line, claim(line.state, item, 'shell', digest(command)), fresh, text, (tool) => ({
    ...(tool.action === 'shell' && tool.command === undefined ? fresh : tool),
    ...facts,
  }));
}

export function readFileChange(line: Line, item: JsonObject): void {
  const changes = Object.entries(asObject(item.changes)).map(([path, change]) => editOf(path, asObject(change)));
  const fresh: ToolCall = { name: 'apply_patch', action: 'edit', outcome: 'none' };
  complete(line, claim(line.state, item, 'edit'), fresh, '', (tool) => {
    const edits = tool.edits?.map((asked) => withApplied(asked, changes)) ?? changes;
    return { name: tool.name, action: 'edit', outcome: hasFailed(item) ? 'failed' : 'ok', path: edits[0]?.path, edits };
  });
}

export function readMcpCall(line: Line, item: JsonObject): void {
  const name = `mcp__${asString(item.server)}__${asString(item.tool)}`;
  const result = asObject(item.result);
  const text = asString(asObject(item.error).message) ?? withoutImages(textsOf(result.content).join('\n'));
  const outcome = hasFailed(item) || result.isError === true ? 'failed' : 'ok';
  const fresh = describeCall(name, item.arguments, undefined);
  complete(line, claim(line.state, item, 'mcp'), fresh, text, (tool) => ({ ...tool, outcome, ...durationOf(item) }));
}

export function readActivity(line: Line, item: JsonObject): void {
  const childKey = asString(item.agent_thread_id);
  const call = item.kind === 'started' ? claim(line.state, item, 'spawn') : undefined;
  if (call && childKey) line.session.result(call.key, { childKey }, line.ref);
}

/** Says nothing that the call and its output do not. */
export function readToolEcho({ state, session, out, ref }: Line, item: JsonObject): void {
  const call = directCall(state, item.id ?? item.call_id);
  if (call) session.copy(call.key, ref);
  else out.repetition(ref);
}

/** The call that an item belongs to. Inside a script the ids differ, so that goes by the command and by position. */
function claim(state: State, item: JsonObject, role: Call['role'], commandDigest?: string): Call | undefined {
  const direct = directCall(state, item.id ?? item.call_id);
  if (direct) return direct;
  const waiting = state.calls.filter((call) => call.inScript && !call.itemised);
  const current = waiting.filter((call) => !call.answered);
  const isSame = (call: Call): boolean => call.role === role && call.digest === commandDigest;
  const couldBe = (call: Call): boolean => call.role === 'script' || (call.role === role && call.digest === undefined);
  return (
    current.find(isSame) ??
    waiting.findLast((call) => isSame(call) && (call.running || commandDigest !== undefined)) ??
    current.find(couldBe) ??
    waiting.findLast((call) => call.running && couldBe(call))
  );
}

function complete(
  line: Line,
  call: Call | undefined,
  fresh: ToolCall,
  text: string,
  finish: (tool: ToolCall) => ToolCall,
): void {
  if (!call) {
    addEvent(line, { kind: 'tool', text, tool: finish(fresh) });
    return;
  }
  call.itemised = true;
  call.running = false;
  amendEvent(line, call.key, (event) =>
    event.kind === 'tool'
      ? { ...event, text: text || event.text, tool: finish(call.role === 'script' ? fresh : event.tool) }
      : undefined,
  );
  line.session.copy(call.key, line.ref);
}

function hasFailed({ status, success }: JsonObject): boolean {
  return status === 'failed' || status === 'declined' || success === false;
}

function durationOf(item: JsonObject): Pick<ToolCall, 'durationMs'> {
  const { secs, nanos } = asObject(item.duration);
  const seconds = asCount(secs);
  return seconds === undefined ? {} : { durationMs: seconds * 1000 + Math.round((asCount(nanos) ?? 0) / 1e6) };
}

/** Codex has no tool for reading, but says when a command did nothing else. */
function fileRead(item: JsonObject, cwd: string | undefined): string | undefined {
  const [only, ...others] = asObjects(item.parsed_cmd);
  const path = only?.type === 'read' && others.length === 0 ? asString(only.path) : undefined;
  const folder = folderOf(asString(item.cwd));
  return path && pathFrom(folder === cwd ? undefined : folder, path);
}

/** Not `fileURLToPath`, which follows the rules of this system and not those of the session's. */
function folderOf(url: string | undefined): string | undefined {
  if (!url?.startsWith('file://')) return url;
  const path = unescapeUrl(url.slice('file://'.length));
  return /^\/[a-z]:/i.test(path) ? path.slice(1).replaceAll('/', '\\') : path;
}

function editOf(path: string, change: JsonObject): FileEdit {
  if (change.type === 'add') return { path, change: 'write', contentAfter: asString(change.content) };
  if (change.type === 'delete') return { path, change: 'delete', contentBefore: asString(change.content) };
  const diff = asString(change.unified_diff) ?? '';
  const firstHunk = diff.search(/^@@/m);
  return {
    path,
    change: 'modify',
    movedTo: asString(change.move_path),
    patch: firstHunk < 0 ? undefined : diff.slice(firstHunk),
  };
}

/** The item's paths are absolute. The shortest that ends in the patch's path is the same file. */
function withApplied(asked: FileEdit, changes: readonly FileEdit[]): FileEdit {
  const slashed = (path: string): string => `/${path.replaceAll('\\', '/').replace(/^\.?\//, '')}`;
  const [applied] = changes
    .filter(({ path }) => slashed(path).endsWith(slashed(asked.path)))
    .sort((a, b) => a.path.length - b.path.length);
  return { ...applied, ...asked };
}
