import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import {
  asCount,
  asNumber,
  asObject,
  asObjects,
  asString,
  asStrings,
  asTime,
  type JsonObject,
} from '../../../shared/json.ts';
import { unnamedFields } from '../../stores/protobuf.ts';
import { hunksOfDiff } from '../common/tool-calls.ts';
import type { Output, ToolResult } from '../decoder.ts';
import type { Blob, Blobs } from './blobs.ts';
import { TOOL_FIELDS } from './schema.ts';
import { type Entry, entryOf } from './timeline.ts';
import { callOf, type TodoList, wholeFile } from './tools.ts';

const TOOL_NAMES = Object.values(TOOL_FIELDS).map(([name]) => name);

/** A step has no name for its tool, and for many tools no text: the message of the same call supplies those. */
export function stepCall({ value, ref }: Blob, blobs: Blobs, todos: TodoList, out: Output): Entry {
  const call = asObject(value.call);
  const known = TOOL_NAMES.find((name) => name in call);
  const name = known ?? `tool ${unnamedFields(call)[0] ?? 'cut short'}`;
  if (!known && !call.cutShort) out.unknown(name, ref);
  const { args, result } = asObject(call[name]);
  const success = asObject(asObject(result).success);
  const long = blobs.text(success.textBlob);
  const { text = '', ...facts } = factsOf(name, asObject(args), asObject(result), todos, long?.text);
  const [at, end] = [asTime(call.startedAt), asTime(call.endedAt)];
  const tool: ToolCall = {
    ...callOf(name, args),
    input: name === 'Task' ? asString(asObject(args).prompt) : undefined,
    outcome: Object.keys(asObject(result)).length === 0 ? 'none' : asObject(result).success ? 'ok' : 'failed',
    ...facts,
    durationMs: facts.durationMs ?? (at && end ? asCount(end - at) : undefined),
  };
  const entry = entryOf({ kind: 'tool', text, at, tool }, ref, asString(call.callId ?? asObject(args).callId));
  if (long) entry.details.push(long.ref);
  return entry;
}

function factsOf(name: string, args: JsonObject, result: JsonObject, todos: TodoList, longText?: string): ToolResult {
  const success = asObject(result.success);
  switch (name) {
    case 'Shell': {
      const { output, stdout, stderr, exitCode, durationMs } = asObject(result.success ?? result.failure);
      const text = asString(output) || asStrings([stdout, stderr]).join('');
      return { text, exitCode: asNumber(exitCode), durationMs: asCount(durationMs) };
    }
    case 'Read': {
      const text = longText ?? asString(success.text);
      return { text, fileContent: wholeFile(text, success.lines) };
    }
    case 'Edit':
      return { edits: editOf(asString(args.path ?? success.path), success) };
    case 'TodoWrite':
      return { todos: success.todos ? todos.after(success.todos, false) : todos.after(args.todos, args.merge) };
    case 'Task': {
      const replies = asObjects(success.steps).map((step) => asString(asObject(step.reply).text));
      return { text: replies.findLast(Boolean), childKey: asString(success.agentId) };
    }
    default:
      return {};
  }
}

function editOf(path: string | undefined, success: JsonObject): FileEdit[] | undefined {
  const [contentBefore, contentAfter] = [asString(success.before), asString(success.after)];
  const patch = hunksOfDiff(success.diff);
  if (path === undefined || (patch ?? contentAfter) === undefined) return undefined;
  const change = contentBefore === undefined && contentAfter !== undefined ? 'write' : 'modify';
  return [{ path, change, patch, contentBefore, ...(contentAfter !== undefined && { contentAfter }) }];
}
