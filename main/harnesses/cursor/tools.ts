import type { FileEdit, ToolCall, ToolOutcome } from '../../../shared/events.ts';
import {
  asCount,
  asNumber,
  asObject,
  asObjects,
  asString,
  asTime,
  isObject,
  type JsonObject,
  parseJson,
} from '../../../shared/json.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { patchFromHunks } from '../common/file-text.ts';
import { type Entry, entryOf } from '../cursor-cli/timeline.ts';
import { callOf, type TodoList, wholeFile } from '../cursor-cli/tools.ts';
import { type Bubble, type Chat, nested } from './chat.ts';
import { resultText } from './result-text.ts';

/** A call and its result share one bubble. */
export function toolEntry(bubble: Bubble, at: number | null, chat: Chat, todos: TodoList): Entry[] {
  const data = asObject(bubble.value.toolFormerData);
  // Plain replies can have the field too, holding only a status.
  if (!data.name && !data.tool) return [];
  const [params, raw, result] = [nested(data.params), nested(data.rawArgs), nested(data.result)];
  const isBarePatch = typeof data.rawArgs === 'string' && parseJson(data.rawArgs) === undefined;
  const args: JsonObject = { ...params, ...raw, ...(isBarePatch && data.rawArgs !== '' && { patch: data.rawArgs }) };
  const call = callOf(asString(data.name) || `tool ${data.tool}`, args);
  const contents = [result.beforeContentId, result.afterContentId].map((key) => chat.rows.get(asString(key) ?? ''));
  const exitCode = call.action === 'shell' ? asNumber(result.exitCodeV2 ?? result.exitCode) : undefined;
  const [start, end] = [asTime(bubble.value.startedAtMs), asTime(bubble.value.completedAtMs)];
  const edits = call.action === 'edit' ? editsOf(call, result, contents) : undefined;
  const list = result.finalTodos ?? args.todos;
  const tool: ToolCall = {
    ...call,
    // `params` can hold what a search found, beside what the model asked for.
    input: edits ? undefined : Object.keys(raw).length > 0 ? callOf(call.name, raw).input : call.input,
    outcome: outcomeOf(data, result, exitCode),
    exitCode,
    durationMs: start && end ? asCount(end - start) : undefined,
    edits,
    fileContent: call.action === 'read' ? wholeFile(asString(result.contents), result.totalLinesInFile) : undefined,
    todos: call.action === 'todo' && list ? todos.after(list, !result.finalTodos && args.merge) : undefined,
    childKey: asString(nested(data.additionalData).subagentComposerId),
  };
  const entry = entryOf(
    { kind: 'tool', text: resultText(call.action, data), at, tool },
    bubble.ref,
    asString(data.toolCallId),
  );
  entry.details.push(...contents.flatMap((content) => content?.ref ?? []), ...(bubble.callRef ? [bubble.callRef] : []));
  return [entry];
}

/** A command that failed is still `completed`. */
function outcomeOf(data: JsonObject, result: JsonObject, exitCode: number | undefined): ToolOutcome {
  const refused = data.status === 'cancelled' || data.userDecision === 'rejected' || result.rejected;
  if (refused || data.status === 'error' || exitCode || isObject(result.error)) return 'failed';
  return data.status === 'completed' || (data.status !== 'loading' && data.result) ? 'ok' : 'none';
}

function editsOf(
  call: ToolCall,
  result: JsonObject,
  contents: readonly (SourceRecord | undefined)[],
): readonly FileEdit[] | undefined {
  if (call.path === undefined || (call.edits?.length ?? 0) > 1) return call.edits;
  const [before, after] = contents.map((content) => asString(content?.value));
  const hunks = asObjects(asObject(result.diff).chunks).map((chunk) => ({
    ...chunk,
    lines: unifiedLines(chunk.diffString),
  }));
  // Zeros are left out, as in the protobuf that this JSON is made from.
  const numbered = hunks.every((hunk) => 'oldStart' in hunk || 'newStart' in hunk);
  const zeros = { oldStart: 0, oldLines: 0, newStart: 0, newLines: 0 };
  const patch = numbered ? patchFromHunks(hunks.map((hunk) => ({ ...zeros, ...hunk }))) : undefined;
  const replacements = hunks.map(({ lines }) => ({ before: side(lines, '+'), after: side(lines, '-') }));
  if (!call.edits && hunks.length === 0 && after === undefined) return undefined;
  const isWhole = after !== undefined && result.beforeContentId === undefined;
  return [
    {
      path: call.path,
      change: isWhole ? 'write' : 'modify',
      ...(!patch && hunks.length > 0 && { replacements }),
      ...call.edits?.[0],
      ...(patch && { patch }),
      ...(before !== undefined && { contentBefore: before }),
      ...(after !== undefined && { contentAfter: after }),
    },
  ];
}

/** The editor puts a space after each line's mark. */
function unifiedLines(diff: unknown): string[] {
  return (asString(diff) ?? '').split('\n').map((line) => (line.charAt(0) || ' ') + line.slice(2));
}

function side(lines: readonly string[], otherMark: string): string {
  return lines.flatMap((line) => (line.startsWith(otherMark) ? [] : line.slice(1))).join('\n');
}
