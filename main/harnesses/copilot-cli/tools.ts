import type { ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject, asObjects, asString, type JsonObject, lookup, parseJson } from '../../../shared/json.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { withoutLineNumbers } from '../common/file-text.ts';
import { describeCallIn, hunksOfDiff, type ToolDialect } from '../common/tool-calls.ts';
import type { ToolResult } from '../decoder.ts';
import { touchesTodos } from './todo-statements.ts';

const DIALECT: ToolDialect = {
  actions: {
    view: 'read',
    edit: 'edit',
    str_replace: 'edit',
    insert: 'edit',
    create: 'edit',
    apply_patch: 'edit',
    bash: 'shell',
    powershell: 'shell',
    grep: 'search',
    rg: 'search',
    glob: 'search',
    web_search: 'search',
    update_todo: 'todo',
    task: 'delegate',
  },
  path: ['path'],
  replacement: ['old_str', 'new_str'],
  content: 'file_text',
};

const EXIT_LINE = /(?:^|\n)<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*$/;
const PARTIAL_OUTPUT = /^(Output|File) too large|\[Output truncated/;
const CHECKLIST_ITEM = /^\s*[-*] \[([ xX])\] (.+)$/gm;

export function describeCall(name: string, stored: unknown): ToolCall {
  // A patch is the whole argument, as plain text.
  const input: JsonObject =
    typeof stored === 'string' ? asObject(parseJson(stored) ?? { input: stored }) : asObject(stored);
  if (name === 'str_replace_editor' && typeof input.command === 'string') {
    const { command, ...rest } = input;
    return { ...describeCallIn(DIALECT, lookup(DIALECT.actions, command) ? command : name, rest), name };
  }
  const call = describeCallIn(DIALECT, name, input);
  if (name === 'sql') {
    const query = asString(input.query) ?? '';
    return {
      ...call,
      action: touchesTodos(query) ? 'todo' : 'other',
      subject: asString(input.description),
      input: query,
    };
  }
  if (name === 'report_intent') return { ...call, subject: asString(input.intent), input: undefined };
  if (name === 'update_todo' && typeof input.todos === 'string') {
    const items = [...input.todos.matchAll(CHECKLIST_ITEM)];
    return {
      ...call,
      input: undefined,
      todos: items.map(([, mark, text = '']) => ({ text, status: mark === ' ' ? 'pending' : 'completed' })),
    };
  }
  const edits = name === 'apply_patch' ? parseApplyPatch(asString(input.input) ?? asString(input.patch) ?? '') : [];
  return edits.length > 0 ? { ...call, path: edits[0]?.path, input: undefined, edits } : call;
}

/** `success` only says that the tool ran. */
export function describeResult(call: ToolCall, data: JsonObject): ToolResult {
  const result = asObject(data.result);
  const said = asString(result.content) ?? asString(asObject(data.error).message) ?? asString(data.error) ?? '';
  const exitLine = call.action === 'shell' ? EXIT_LINE.exec(said) : null;
  const exitCode = asNumber(asObject(data.shellExecution).exitCode) ?? (exitLine ? Number(exitLine[1]) : undefined);
  const failed = data.success === false || (call.action === 'shell' && Boolean(exitCode));
  const text = said.slice(0, exitLine?.index);
  // A view gets a diff too, and there it tells a file from a folder.
  const diff = hunksOfDiff(result.detailedContent);
  const isWholeFile = call.action === 'read' && !failed && !call.input && diff && !PARTIAL_OUTPUT.test(text);
  const [edit, ...others] = call.edits ?? [];
  return {
    outcome: failed ? 'failed' : 'ok',
    text,
    exitCode,
    fileContent: isWholeFile ? unnumbered(text, diff) : undefined,
    edits: edit && others.length === 0 && !failed ? [{ ...edit, patch: diff }] : undefined,
    images: imagesIn([...asObjects(result.contents), ...asObjects(result.binaryResultsForLlm)]),
  };
}

/** Older releases number the lines. The diff shows whether the numbers are the file's own. */
function unnumbered(text: string, diff: string): string {
  return /^@@.*\n.1\. /.test(diff) ? text : (withoutLineNumbers(text, /^(\d+)\.(?: |$)/) ?? text);
}

export function imagesIn(items: readonly JsonObject[]): { mediaType: string; data: string }[] {
  return items.flatMap(({ mimeType, data }) =>
    typeof data === 'string' && typeof mimeType === 'string' && mimeType.startsWith('image/')
      ? [{ mediaType: mimeType, data }]
      : [],
  );
}
