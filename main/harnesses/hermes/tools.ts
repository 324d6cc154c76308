import type { ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject, asObjects, asString, isObject, type JsonObject, parseJson } from '../../../shared/json.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { withoutLineNumbers } from '../common/file-text.ts';
import { todosOf } from '../common/todos.ts';
import { argumentsText, describeCallIn, hunksOfDiff, type ToolDialect } from '../common/tool-calls.ts';
import type { ToolResult } from '../decoder.ts';

const NUMBERED = /^ *(\d+)\|/;

const DIALECT: ToolDialect = {
  actions: {
    terminal: 'shell',
    read_file: 'read',
    patch: 'edit',
    write_file: 'edit',
    search_files: 'search',
    web_search: 'search',
    todo: 'todo',
    delegate_task: 'delegate',
  },
  path: ['path'],
  replacement: ['old_string', 'new_string', 'replace_all'],
  content: 'content',
};

export function callOf(stored: JsonObject): ToolCall {
  const stated = isObject(stored.function) ? stored.function : stored;
  const args = asObject(parseJson(stated.arguments) ?? stated.arguments);
  const call = describeCallIn(DIALECT, asString(stated.name) ?? 'unknown', args);
  if (call.action === 'todo' && Array.isArray(args.todos) && args.merge !== true) {
    return { ...call, input: undefined, todos: todosOf(args.todos, 'content') };
  }
  if (call.action === 'delegate') {
    const goals = [args, ...asObjects(args.tasks)].flatMap(({ goal }) => asString(goal) ?? []);
    return { ...call, subject: goals[0], input: argumentsText(args, ['goal']) };
  }
  const edits = call.action === 'edit' && !call.edits ? parseApplyPatch(asString(args.patch) ?? '') : [];
  return edits.length > 0 ? { ...call, path: edits[0]?.path, edits, input: undefined } : call;
}

export function resultOf(call: ToolCall, text: string): ToolResult {
  // Hermes can add a hint below the JSON.
  const result = parseJson(text) ?? parseJson(text.split('\n', 1)[0]);
  if (!isObject(result)) return { outcome: /^Error\b/.test(text) ? 'failed' : 'ok', text };
  const exitCode = asNumber(result.exit_code);
  const failed = Boolean(result.error) || result.success === false || Boolean(exitCode);
  const said = [result.output, result.content, result.error].flatMap((field) => asString(field) ?? []);
  const shown = said.length > 0 && call.action !== 'other' ? said.filter(Boolean).join('\n') : text;
  if (failed) return { outcome: 'failed', exitCode, text: shown };
  const common = { outcome: 'ok', exitCode, text: shown } as const;
  if (call.action === 'read' && result.truncated === false) {
    return { ...common, fileContent: withoutLineNumbers(asString(result.content) ?? '', NUMBERED) };
  }
  if (call.action === 'todo' && Array.isArray(result.todos)) {
    return { ...common, text: '', todos: todosOf(result.todos, 'content') };
  }
  const [edit, ...others] = call.edits ?? [];
  const patch = hunksOfDiff(result.diff);
  return edit && patch && others.length === 0 ? { ...common, text: '', edits: [{ ...edit, patch }] } : common;
}
