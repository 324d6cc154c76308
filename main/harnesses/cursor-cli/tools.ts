/** The tools of both Cursors. The editor's names are in snake case, and the agent's capitalised. */
import type { FileEdit, Replacement, Todo, ToolAction, ToolCall } from '../../../shared/events.ts';
import { asObject, asObjects, asString, type JsonObject, lookup } from '../../../shared/json.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { todoStatus } from '../common/todos.ts';

const NAMES: Readonly<Record<Exclude<ToolAction, 'other'>, string>> = {
  read: 'Read ReadFile read_file read_file_v2',
  edit: 'Edit Write StrReplace Delete ApplyPatch MultiEdit EditNotebook apply_patch search_replace edit_file edit_file_v2 edit_notebook write delete_file',
  shell: 'Shell run_terminal_cmd run_terminal_command_v2',
  search:
    'Glob Grep LS SemanticSearch rg grep grep_search codebase_search semantic_search_full ripgrep_raw_search glob_file_search file_search list_dir list_dir_v2',
  todo: 'TodoWrite todo_write',
  delegate: 'Task Subagent task_v2',
};

const ACTIONS = Object.fromEntries(
  Object.entries(NAMES).flatMap(([action, names]) => names.split(' ').map((name) => [name, action as ToolAction])),
);
const PATH_FIELDS = ['path', 'targetFile', 'target_file', 'relativeWorkspacePath', 'file_path', 'target_notebook'];
const SUBJECT_FIELDS = ['pattern', 'glob_pattern', 'globPattern', 'query', 'searchTerm', 'search_term', 'url'];
const FOLDER_FIELDS = ['target_directory', 'targetDirectory', 'directoryPath', 'relative_workspace_path', 'path'];
const NUMBERED_STATUSES: readonly Todo['status'][] = ['pending', 'pending', 'in_progress', 'completed', 'cancelled'];

export function firstText(holder: JsonObject, fields: readonly string[]): string | undefined {
  return fields.map((field) => asString(holder[field])).find(Boolean);
}

/** What the arguments alone say of a call. `ApplyPatch` takes bare text. */
export function callOf(name: string, given: unknown): ToolCall {
  const args = typeof given === 'string' ? { patch: given } : asObject(given);
  const call = { name, action: lookup(ACTIONS, name) ?? 'other', outcome: 'none' } as const;
  const path = firstText(args, PATH_FIELDS);
  const input = Object.keys(args).length === 0 ? undefined : (asString(given) ?? JSON.stringify(args, null, 2));
  switch (call.action) {
    case 'read':
      return { ...call, path };
    case 'shell':
      return { ...call, command: asString(args.command) };
    case 'edit': {
      const edits = editsOf(name, path, args);
      return edits ? { ...call, path: path ?? edits[0]?.path, edits } : { ...call, path, input };
    }
    case 'todo':
      return call;
    case 'delegate':
      return { ...call, subject: firstText(args, ['description', 'prompt']), input: asString(args.prompt) };
    default:
      return { ...call, subject: firstText(args, [...SUBJECT_FIELDS, ...FOLDER_FIELDS]), input };
  }
}

function editsOf(name: string, path: string | undefined, args: JsonObject): FileEdit[] | undefined {
  const patched = parseApplyPatch(asString(args.patch) ?? '');
  if (patched.length > 0) return patched;
  if (path === undefined) return undefined;
  if (/^delete/i.test(name)) return [{ path, change: 'delete' }];
  if (typeof args.contents === 'string') return [{ path, change: 'write', contentAfter: args.contents }];
  const replacements = [args, ...asObjects(args.edits)].flatMap(replacementOf);
  return replacements.length > 0 ? [{ path, change: 'modify', replacements }] : undefined;
}

function replacementOf({ old_string: before, new_string: after, replace_all: all }: JsonObject): Replacement[] {
  if (typeof before !== 'string' || typeof after !== 'string') return [];
  return [{ before, after, ...(all === true && { all }) }];
}

/** The text of a read, where the file's count of lines shows it to be the whole file. */
export function wholeFile(text: string | undefined, totalLines: unknown): string | undefined {
  return text !== undefined && text.split('\n').length === totalLines ? text : undefined;
}

/** A todo call can state only the items that change, by id and without their text. */
export class TodoList {
  private readonly items = new Map<unknown, Todo>();

  after(list: unknown, merge: unknown): Todo[] {
    if (!merge) this.items.clear();
    for (const item of asObjects(list)) {
      const text = firstText(item, ['content', 'text']) ?? this.items.get(item.id)?.text;
      const word = asString(item.status)?.replace('TODO_STATUS_', '');
      const status = typeof item.status === 'number' ? (NUMBERED_STATUSES[item.status] ?? 'pending') : todoStatus(word);
      if (text) this.items.set(item.id ?? text, { text, status });
    }
    return [...this.items.values()];
  }
}
