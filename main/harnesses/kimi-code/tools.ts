import type { ToolCall } from '../../../shared/events.ts';
import { asCount, asString, type JsonObject } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { withoutLineNumbers } from '../common/file-text.ts';
import { todosOf } from '../common/todos.ts';
import { describeCallIn, type ToolDialect } from '../common/tool-calls.ts';
import type { ToolResult } from '../decoder.ts';

const EXIT_CODE = /Command failed with exit code: (-?\d+)\.?\s*$/;
const FOOTER = /\n?<system>([^<]*)<\/system>\s*$/;

const DIALECT: ToolDialect = {
  actions: {
    Read: 'read',
    ReadMediaFile: 'read',
    Edit: 'edit',
    Write: 'edit',
    Bash: 'shell',
    Grep: 'search',
    Glob: 'search',
    WebSearch: 'search',
    TodoList: 'todo',
    Agent: 'delegate',
    AgentSwarm: 'delegate',
  },
  path: ['path'],
  replacement: ['old_string', 'new_string', 'replace_all'],
  content: 'content',
};

export function callOf(name: string, args: JsonObject): ToolCall {
  const call = describeCallIn(DIALECT, name, args);
  if (call.action === 'todo' && Array.isArray(args.todos)) {
    return { ...call, input: undefined, todos: todosOf(args.todos, 'title') };
  }
  const [edit] = call.edits ?? [];
  if (!edit || args.mode !== 'append') return call;
  const replacements = [{ before: '', after: edit.contentAfter ?? '' }];
  return { ...call, edits: [{ path: edit.path, change: 'modify', replacements }] };
}

export function resultOf(call: ToolCall, result: JsonObject): ToolResult {
  const output = textOf(result.output);
  const exitCode = call.action === 'shell' ? EXIT_CODE.exec(output)?.[1] : undefined;
  const common = {
    outcome: result.isError === true || exitCode ? 'failed' : 'ok',
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    durationMs: asCount(result.durationMs),
  } as const;
  if (call.action !== 'read' || common.outcome === 'failed') return { ...common, text: output };
  // 0.10 ends the output with what 2.x gives as a note.
  const note = asString(result.note) ?? FOOTER.exec(output)?.[1] ?? '';
  const text = result.note === undefined ? output.replace(FOOTER, '') : output;
  const isWhole = note.includes('End of file reached') && !/truncat/i.test(note);
  return { ...common, text, fileContent: isWhole ? withoutLineNumbers(text) : undefined };
}
