/** The tools of Gemini CLI and of Qwen Code, which took them over and renamed a few. */
import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { todosOf } from '../common/todos.ts';
import { describeCallIn, hunksOfDiff, type ToolDialect } from '../common/tool-calls.ts';
import type { ToolResult } from '../decoder.ts';
import { imagesOf, partsOf, textOf } from './parts.ts';

const DIALECT: ToolDialect = {
  actions: {
    read_file: 'read',
    read_many_files: 'read',
    replace: 'edit',
    edit: 'edit',
    write_file: 'edit',
    run_shell_command: 'shell',
    glob: 'search',
    grep_search: 'search',
    search_file_content: 'search',
    list_directory: 'search',
    google_web_search: 'search',
    web_search: 'search',
    write_todos: 'todo',
    todo_write: 'todo',
    invoke_agent: 'delegate',
    delegate_to_agent: 'delegate',
    agent: 'delegate',
    task: 'delegate',
  },
  path: ['file_path', 'absolute_path', 'dir_path', 'path'],
  replacement: ['old_string', 'new_string', 'replace_all'],
  content: 'content',
};

const WRAPPER = /^<untrusted_context>\n?([\s\S]*?)\n?<\/untrusted_context>\s*$/;
/** The lines that the harness puts after a command's output. An `Exit Code` further up is the command's own. */
const TRAILER_LINE = /^(Exit Code|Signal|Background PIDs|Process Group PGID): /;
const PARTIAL_READ =
  /^\s*(IMPORTANT: The file content has been truncated|Showing lines \d|Cannot display content)|\.\.\. \[truncated\]|<tool_output_masked>/;

export function describeCall(name: string, args: JsonObject): ToolCall {
  const many = args.allow_multiple === true || (asNumber(args.expected_replacements) ?? 1) > 1;
  const call = describeCallIn(DIALECT, name, many ? { ...args, replace_all: true } : args);
  if (call.action !== 'todo' || !Array.isArray(args.todos)) return call;
  return { ...call, input: undefined, todos: todosOf(args.todos, name === 'write_todos' ? 'description' : 'content') };
}

export interface StoredResult {
  /** Parts, among them the call's `functionResponse`. */
  readonly content: unknown;
  readonly callId: string | undefined;
  readonly status?: unknown;
  /** What the terminal showed. */
  readonly display?: unknown;
}

export function describeResult(call: ToolCall, stored: StoredResult): ToolResult {
  const { response, parts } = responseTo(stored);
  const display = asObject(stored.display);
  const said = asString(response.error) ?? asString(response.output) ?? otherText(response, parts, stored.display);
  const text = WRAPPER.exec(said)?.[1] ?? said;
  const shell = call.action === 'shell' ? shellResult(call, text, display) : undefined;
  const refused = stored.status === 'error' || stored.status === 'cancelled' || Boolean(response.error);
  const failed = refused || shell?.failed;
  const images = imagesOf(parts);
  const whole = call.name === 'read_file' && !call.input && images.length === 0 && !stored.display;
  return {
    outcome: failed ? 'failed' : 'ok',
    text: shell?.text ?? text,
    images,
    exitCode: shell?.exitCode,
    fileContent: whole && !failed && !PARTIAL_READ.test(text) ? text : undefined,
    edits: failed ? undefined : call.edits?.map((edit) => withDisplay(edit, display)),
  };
}

/** A result can hold the responses to all the calls of its turn. */
function responseTo({ content, callId }: StoredResult): { response: JsonObject; parts: JsonObject[] } {
  const all = partsOf(content);
  const parts = all.filter(({ functionResponse }) =>
    [callId, undefined].includes(asString(asObject(functionResponse).id)),
  );
  const own = parts.find((part) => part.functionResponse);
  return { response: asObject(asObject(own?.functionResponse).response), parts };
}

function otherText(response: JsonObject, parts: readonly JsonObject[], display: unknown): string {
  if (Object.keys(response).length > 0) return textOf(response.content) || JSON.stringify(response, null, 2);
  return textOf(parts) || (asString(display) ?? '');
}

function shellResult(
  call: ToolCall,
  text: string,
  display: JsonObject,
): { text: string; exitCode: number | undefined; failed: boolean } {
  const lines = text.trimEnd().split('\n');
  const trailer = lines.splice(lines.findLastIndex((line) => !TRAILER_LINE.test(line)) + 1);
  const stated = trailer.findLast((line) => /^Exit Code: -?\d+$/.test(line))?.slice('Exit Code: '.length);
  const exitCode = asNumber(display.exitCode) ?? (stated === undefined ? undefined : Number(stated));
  const signal = trailer.find((line) => /^Signal: (?!\(none\)|0$)/.test(line));
  const echo = `Command: ${call.command}\n`;
  const body = lines.join('\n');
  const output = (body.startsWith(echo) ? body.slice(echo.length).replace(/^Directory: .*\n/, '') : body)
    .replace(/^Output: (\(empty\)(?=\n|$))?/, '')
    .replace(/\n?Error: \(none\)$/, '');
  return { text: signal ? `${output}\n${signal}` : output, exitCode, failed: Boolean(exitCode || signal) };
}

function withDisplay(edit: FileEdit, display: JsonObject): FileEdit {
  return {
    ...edit,
    patch: hunksOfDiff(display.fileDiff),
    contentBefore: display.isNewFile === true ? undefined : asString(display.originalContent),
    contentAfter: asString(display.newContent) ?? edit.contentAfter,
  };
}
