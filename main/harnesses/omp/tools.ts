import type { FileEdit, Todo, ToolCall } from '../../../shared/events.ts';
import { asObject, asObjects, asString, type JsonObject, lookup, parseJson } from '../../../shared/json.ts';
import { todosOf } from '../common/todos.ts';
import type { ToolResult } from '../decoder.ts';
import type { Entry, Thread } from '../pi/entry.ts';
import { type Actions, callOf, PI_ACTIONS, patchOf, resultOf } from '../pi/tools.ts';

const ACTIONS: Actions = {
  ...PI_ACTIONS,
  ast_edit: 'edit',
  glob: 'search',
  search: 'search',
  ast_grep: 'search',
  web_search: 'search',
  todo: 'todo',
  todo_write: 'todo',
  task: 'delegate',
};

const HASHLINE_HEADER = /^\[(.+)#[0-9A-F]+\]$/gim;

export function ompCall(
  name: string,
  { i: intent, _i: earlierIntent, ...input }: JsonObject,
  thread: Thread,
): ToolCall {
  const call = callOf(ACTIONS, name, input);
  const subject = call.subject ?? asString(intent ?? earlierIntent);
  if (call.action === 'delegate') {
    const tasks = asObjects(input.tasks);
    const asked = tasks.flatMap((task) => asString(task.task ?? task.assignment) ?? []).join('\n');
    const [first = input] = tasks;
    return { ...call, subject: asked || subject, childKey: childNamed(thread, first.name ?? first.id) };
  }
  const patch = call.action === 'edit' && !call.edits ? asString(input.input) : undefined;
  if (patch === undefined) return { ...call, subject };
  const edits = [...patch.matchAll(HASHLINE_HEADER)].map(([, path = '']): FileEdit => ({ path, change: 'modify' }));
  return { ...call, subject, input: patch, ...(edits[0] && { path: edits[0].path, edits }) };
}

function childNamed(thread: Thread, name: unknown): string | undefined {
  return asString(lookup(asObject(parseJson(thread.hints.children)), asString(name)));
}

export function ompResult({ thread }: Entry, message: JsonObject, call: ToolCall): ToolResult {
  const details = asObject(message.details);
  const result = resultOf(call, message);
  if (call.action === 'delegate') {
    // A name that was taken is given a suffix, so the result knows better than the call.
    const [run] = [...asObjects(details.results), ...asObjects(details.progress)];
    return { ...result, childKey: childNamed(thread, run?.id) ?? call.childKey };
  }
  if (result.outcome !== 'ok') return result;
  if (call.action === 'todo') return { ...result, todos: todosIn(details) };
  if (call.action === 'read') return { ...result, ...readResult(message, details) };
  const edits = call.action === 'edit' ? editsIn(details, call) : [];
  return edits.length > 0 ? { ...result, edits, path: call.path ?? edits[0]?.path } : result;
}

export function todosIn({ phases }: JsonObject): Todo[] | undefined {
  return Array.isArray(phases) ? asObjects(phases).flatMap(({ tasks }) => todosOf(tasks, 'content')) : undefined;
}

/** The text that the model saw has line marks, or has since been pruned. The one for display is plain and stays. */
function readResult(message: JsonObject, details: JsonObject): ToolResult {
  const shown = asObject(details.displayContent);
  const text = asString(shown.text);
  const isWhole = shown.startLine === 1 && !details.summary && text?.split('\n').length === details.totalLines;
  return { fileContent: isWhole ? text : undefined, ...(message.prunedAt && text ? { text } : {}) };
}

/** The syntax of the call depends on the release and the settings. The details do not. */
function editsIn(details: JsonObject, call: ToolCall): FileEdit[] {
  const files = asObjects(details.perFileResults);
  const changed = files.length > 0 ? files : [details];
  const asked = call.edits ?? [];
  if (asked.length > changed.length) return [];
  return changed.flatMap((file, position): FileEdit[] => {
    const known = asked.length === changed.length ? asked[position] : undefined;
    const path = known?.path ?? asString(file.path) ?? call.path;
    if (!path || file.isError) return [];
    const change = file.op === 'delete' ? 'delete' : file.op === 'create' ? 'write' : (known?.change ?? 'modify');
    return [
      {
        ...known,
        path,
        change,
        movedTo: asString(file.move) ?? known?.movedTo,
        patch: patchOf(file),
        contentBefore: wholeText(file.oldText),
        contentAfter: wholeText(file.newText) ?? known?.contentAfter,
      },
    ];
  });
}

/** A longer string is cut to about this length when it is written. */
const CUT_LENGTH = 499_000;

function wholeText(value: unknown): string | undefined {
  const text = asString(value);
  return text !== undefined && text.length < CUT_LENGTH ? text : undefined;
}
