import type { FileEdit, ToolAction, ToolCall } from '../../../shared/events.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { todosOf } from '../common/todos.ts';
import { describeCallIn, type ToolDialect } from '../common/tool-calls.ts';
import type { ImageDraft, ToolResult } from '../decoder.ts';
import { attachmentName } from './layout.ts';

const ACTIONS: Readonly<Record<string, ToolAction>> = {
  read: 'read',
  read_image: 'read',
  edit: 'edit',
  write: 'edit',
  str_replace_editor: 'edit',
  bash: 'shell',
  pwsh: 'shell',
  glob: 'search',
  grep: 'search',
  web_search: 'search',
  todo_write: 'todo',
  subagent: 'delegate',
  subagent_fork: 'delegate',
};

const EXIT_LINE = /(?:^|\n)\[exit code: (-?\d+)\]\s*$/;
const STOPPED_LINE = /(?:^|\n)\[(?:killed by signal|timed out after)[^\]\n]*\]\s*$/;

const TOOLS: ToolDialect = {
  actions: ACTIONS,
  path: ['file_path', 'path'],
  replacement: ['old_string', 'new_string', 'replace_all'],
  content: 'content',
};
const EDITOR: ToolDialect = { ...TOOLS, replacement: ['old_str', 'new_str'], content: 'file_text' };

export function callOf(name: string, input: JsonObject): ToolCall {
  const isEditor = name === 'str_replace_editor';
  if (isEditor && input.command === 'view') return { ...describeCallIn(TOOLS, 'read', input), name };
  const call = describeCallIn(isEditor ? EDITOR : TOOLS, name, input);
  if (call.action !== 'todo' || !Array.isArray(input.todos)) return call;
  return { ...call, input: undefined, todos: todosOf(input.todos, 'content') };
}

export function resultOf(call: ToolCall, result: JsonObject, meta: JsonObject): ToolResult {
  const text = textOf(result.content);
  // A command that fails is no error to the harness. Only the last line of its output tells.
  const isShell = call.action === 'shell';
  const exitCode = (isShell && Number(EXIT_LINE.exec(text)?.[1])) || undefined;
  const hasFailed = result.isError === true || exitCode !== undefined || (isShell && STOPPED_LINE.test(text));
  return {
    text,
    images: imagesIn(result.content),
    outcome: hasFailed ? 'failed' : 'ok',
    exitCode,
    fileContent: call.action === 'read' ? wholeFile(meta) : undefined,
    edits: call.edits ? undefined : editsIn(meta),
  };
}

function wholeFile(meta: JsonObject): string | undefined {
  const lines = asObjects(meta.lines).map(({ text }) => asString(text) ?? '');
  const isWhole = meta.offset === 1 && lines.length === meta.totalLines;
  return isWhole && !lines.some((line) => line.includes('(line truncated to ')) ? lines.join('\n') : undefined;
}

/** For a call whose arguments do not give the old text, such as an insertion. */
function editsIn(meta: JsonObject): FileEdit[] | undefined {
  const edits = asObjects(meta.diffs).flatMap(({ path, oldText, newText }): FileEdit[] => {
    if (typeof path !== 'string' || typeof newText !== 'string') return [];
    return [{ path, change: 'modify', replacements: [{ before: asString(oldText) ?? '', after: newText }] }];
  });
  return edits.length > 0 ? edits : undefined;
}

export function imagesIn(content: unknown): ImageDraft[] {
  return asObjects(content).flatMap(({ type, attachment }) => {
    const { attachmentId, mediaType } = asObject(attachment);
    const hash = /^sha256:([0-9a-f]{64})$/.exec(`${attachmentId}`)?.[1];
    return type === 'image' && hash && typeof mediaType === 'string' ? [{ mediaType, part: attachmentName(hash) }] : [];
  });
}
