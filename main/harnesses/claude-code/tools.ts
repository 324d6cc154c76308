/** Claude Code's tools, as far as a call's arguments describe them. */
import type { FileEdit, Replacement, ToolAction, ToolCall } from '../../../shared/events.ts';
import { asObjects, asString, type JsonObject, lookup } from '../../../shared/json.ts';
import { todosOf } from '../common/todos.ts';

const ACTIONS: Readonly<Record<string, ToolAction>> = {
  Read: 'read',
  NotebookRead: 'read',
  Edit: 'edit',
  MultiEdit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  Bash: 'shell',
  PowerShell: 'shell',
  Grep: 'search',
  Glob: 'search',
  LS: 'search',
  WebSearch: 'search',
  web_search: 'search',
  TodoWrite: 'todo',
  TodoRead: 'todo',
  TaskCreate: 'todo',
  TaskUpdate: 'todo',
  TaskGet: 'todo',
  TaskList: 'todo',
  Agent: 'delegate',
  Task: 'delegate',
};

const SUBJECT_FIELDS = ['pattern', 'query', 'url', 'subject', 'skill', 'description'];

export function describeCall(name: string, input: JsonObject): ToolCall {
  const action = lookup(ACTIONS, name) ?? 'other';
  const call = { name, action, outcome: 'none' } as const;
  const path = asString(input.file_path) ?? asString(input.notebook_path);
  const subject = SUBJECT_FIELDS.map((field) => asString(input[field])).find(Boolean);
  const edit = action === 'edit' && path !== undefined ? editOf(name, path, input) : undefined;

  if (edit) return { ...call, path, edits: [edit], input: name === 'NotebookEdit' ? asText(input) : undefined };
  if (action === 'read') return { ...call, path, input: asText(input, 'file_path', 'notebook_path') };
  if (action === 'shell') {
    return { ...call, command: asString(input.command), subject, input: asText(input, 'command', 'description') };
  }
  if (action === 'delegate') return { ...call, subject, input: asString(input.prompt) };
  if (name === 'TodoWrite' && Array.isArray(input.todos)) return { ...call, todos: todosOf(input.todos, 'content') };
  if (name === 'ExitPlanMode') return { ...call, input: asString(input.plan) ?? asText(input) };
  return { ...call, subject, path: action === 'search' ? asString(input.path) : path, input: asText(input) };
}

/** All the arguments, unless they are only ones that other fields of the call show. */
function asText(input: JsonObject, ...shown: string[]): string | undefined {
  return Object.keys(input).every((field) => shown.includes(field)) ? undefined : JSON.stringify(input, null, 2);
}

function editOf(name: string, path: string, input: JsonObject): FileEdit | undefined {
  if (name === 'NotebookEdit') return { path, change: 'modify' };
  const written = name === 'Write' ? asString(input.content) : undefined;
  if (written !== undefined) return { path, change: 'write', contentAfter: written };
  const replacements = (name === 'MultiEdit' ? asObjects(input.edits) : [input]).flatMap(replacementOf);
  return replacements.length > 0 ? { path, change: 'modify', replacements } : undefined;
}

function replacementOf(edit: JsonObject): Replacement[] {
  const [before, after] = [asString(edit.old_string), asString(edit.new_string)];
  return before === undefined || after === undefined
    ? []
    : [{ before, after, all: edit.replace_all === true || undefined }];
}
