/** Merges a `tool_result` block, and the structured `toolUseResult` beside it, into their call. */
import type { EventBody, FileEdit, LineRange, ToolCall } from '../../../shared/events.ts';
import { linesIn } from '../../../shared/file-lines.ts';
import { asCount, asObject, asObjects, asString, type JsonObject, lookup, parseJson } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { imagesOf, textOf } from '../common/content-blocks.ts';
import { patchFromHunks, withoutLineNumbers } from '../common/file-text.ts';
import { peelTags, tagText } from '../common/tags.ts';
import { todoStatus } from '../common/todos.ts';
import { type ToolResult, within } from '../decoder.ts';
import { expectToolOutput } from './side-files.ts';
import type { Line, Thread } from './state.ts';
import { agentKey } from './threads.ts';

/** Read stops at this many lines, and cuts a line at as many characters, without always saying so. */
const READ_LIMIT = 2000;
const EXIT_CODE = /^(?:Error: )?Exit code (-?\d+)\n?/;

export function readToolResult(line: Line, block: JsonObject, ref: RecordRef, structured: unknown): void {
  const { session } = line;
  const id = asString(block.tool_use_id) ?? `${line.key}:result`;
  const call = session.get(id) ?? addLostCall(line, id, ref);
  if (call.kind !== 'tool') return;
  if (call.tool.outcome === 'none') session.result(id, resultOf(line, id, call, block, asObject(structured)), ref);
  else session.copy(id, ref);
  if (structured !== undefined) session.copy(id, within(line.ref, '/toolUseResult', structured));
}

/** A broken line took the call with it. Its result is still worth showing. */
function addLostCall({ session, at }: Line, id: string, ref: RecordRef): EventBody {
  const tool: ToolCall = { name: 'unknown tool', action: 'other', outcome: 'none' };
  const call: EventBody = { kind: 'tool', text: '', at, tool };
  session.add(id, call, ref);
  return call;
}

function resultOf(
  line: Line,
  id: string,
  { tool, at }: EventBody & { kind: 'tool' },
  block: JsonObject,
  details: JsonObject,
): ToolResult {
  const failed = block.is_error === true || details.interrupted === true;
  const stored = resultText(block.content);
  const exit = failed && tool.action === 'shell' ? EXIT_CODE.exec(stored) : null;
  const text = exit ? stored.slice(exit[0].length) : stored;
  const images = imagesOf(block.content);
  const elapsed = at !== null && line.at !== null ? asCount(line.at - at) : undefined;
  return {
    outcome: failed ? 'failed' : 'ok',
    text: text.startsWith('<persisted-output>') ? awaitWholeOutput(line, id, text, details) : text,
    durationMs: asCount(details.totalDurationMs) ?? asCount(details.durationMs) ?? elapsed,
    ...(exit && { exitCode: Number(exit[1]) }),
    ...(images.length > 0 && { images }),
    ...(!failed && findings(line, id, tool, text, details)),
  };
}

function resultText(content: unknown): string {
  const text = textOf(content) || linksText(content);
  if (text.startsWith('<tool_use_error>')) return tagText(text, 'tool_use_error') ?? text;
  if (!text.includes('</system-reminder>')) return text;
  // A reminder can be the whole answer, as for an empty file.
  const { rest, spans } = peelTags(text, ['system-reminder']);
  return rest || (spans[0]?.text ?? '');
}

/** Tools that run on the server answer with pages, and a search for tools with their names. */
function linksText(content: unknown): string {
  return asObjects(content)
    .flatMap((block) => asString(block.url) ?? asString(block.tool_name) ?? [])
    .join('\n');
}

/** The longest part of an oversized output that the line has. The file with all of it is read later. */
function awaitWholeOutput(line: Line, id: string, preview: string, details: JsonObject): string {
  const path = asString(details.persistedOutputPath) ?? /saved to: (.+)/.exec(preview)?.[1];
  if (path) expectToolOutput(line, path.trim(), id);
  const start = asString(details.stdout);
  if (!start) return tagText(preview, 'persisted-output')?.trim() ?? preview;
  return `${start}\n[The transcript holds only the start of this output.]`;
}

function findings(line: Line, id: string, tool: ToolCall, text: string, details: JsonObject): ToolResult {
  switch (tool.action) {
    case 'read': {
      const file = asObject(details.file);
      const fileContent = wholeFile(tool, text, file);
      return fileContent === undefined ? { fileLines: partOfFile(text, file) } : { fileContent };
    }
    case 'edit':
      return tool.edits ? { edits: tool.edits.map((edit) => withDetails(edit, details)) } : {};
    case 'shell':
      return shellEdits(asObject(details.bashEditDiff));
    case 'todo':
      return updateTasks(line.thread, tool, text, details);
    case 'delegate':
      return subagentAnswer(line, id, text, details);
    default:
      return {};
  }
}

function wholeFile(tool: ToolCall, listing: string, file: JsonObject): string | undefined {
  if (typeof file.content === 'string') {
    return file.startLine === 1 && file.numLines === file.totalLines ? file.content : undefined;
  }
  // Subagents' files have no structured result. `input` is set when the call asked for a range.
  const content = tool.input === undefined ? withoutLineNumbers(listing) : undefined;
  const lines = content?.split('\n') ?? [];
  return lines.length < READ_LIMIT && lines.every(({ length }) => length < READ_LIMIT) ? content : undefined;
}

function partOfFile(listing: string, file: JsonObject): LineRange | undefined {
  const [first, count, total] = [file.startLine, file.numLines, file.totalLines].map(asCount);
  if (!first || !count || !total) return undefined;
  const range = { first, count, total, isNumbered: true };
  const lines = linesIn(listing, range);
  const isInFull = lines?.every(({ length }) => length < READ_LIMIT) && lines.join('\n') === file.content;
  return isInFull ? range : undefined;
}

function withDetails(edit: FileEdit, details: JsonObject): FileEdit {
  const before = asString(details.originalFile ?? details.originalFileContents ?? details.original_file);
  return {
    ...edit,
    // The person can change an edit while approving it, and then the arguments are not what was done.
    replacements: details.userModified === true ? undefined : edit.replacements,
    patch: patchFromHunks(details.structuredPatch),
    contentBefore: before,
    contentAfter: asString(details.content ?? details.updated_file) ?? edit.contentAfter,
  };
}

function shellEdits(diff: JsonObject): ToolResult {
  const edits = asObjects(diff.files).flatMap((file): FileEdit[] => {
    const path = asString(file.filePath);
    const change = file.deleted === true ? 'delete' : 'modify';
    return path ? [{ path, change, patch: patchFromHunks(file.hunks) }] : [];
  });
  return edits.length > 0 ? { edits } : {};
}

/** Each of these calls changes one task, so the list is kept here. */
function updateTasks({ tasks }: Thread, tool: ToolCall, text: string, details: JsonObject): ToolResult {
  const input = asObject(parseJson(tool.input));
  if (tool.name === 'TaskCreate') {
    const id = asObject(details.task).id ?? /#(\d+)/.exec(text)?.[1];
    if (id === undefined) return {};
    tasks[`#${id}`] = { text: asString(input.subject) ?? '', status: 'pending' };
    return { todos: Object.values(tasks) };
  }
  const name = `#${input.taskId}`;
  const task = tool.name === 'TaskUpdate' && details.success !== false ? tasks[name] : undefined;
  if (!task) return {};
  const changed = { text: asString(input.subject) ?? task.text, status: todoStatus(input.status ?? task.status) };
  if (input.status === 'deleted') delete tasks[name];
  else tasks[name] = changed;
  return { todos: Object.values(tasks), subject: changed.text };
}

/** The result's own `usage` is that of the child's last request, which the child's file already counts. */
function subagentAnswer({ state }: Line, id: string, text: string, details: JsonObject): ToolResult {
  const agentId = asString(details.agentId) ?? /^\s*agentId: ([\w-]+)/m.exec(text)?.[1];
  const delegation = lookup(state.delegations, id);
  if (delegation) delegation.open = false;
  if (agentId) state.metas[`agent-${agentId}`] ??= { callId: id };
  return {
    text: details.status === 'async_launched' ? 'Started in the background.' : textOf(details.content) || text,
    ...(agentId && { childKey: agentKey(state, agentId) }),
  };
}
