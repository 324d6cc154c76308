import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { withoutLineNumbers } from '../common/file-text.ts';
import { todosOf } from '../common/todos.ts';
import { describeCallIn, hunksOfDiff, type ToolDialect } from '../common/tool-calls.ts';
import type { ImageDraft } from '../decoder.ts';

const DIALECT: ToolDialect = {
  actions: {
    read: 'read',
    edit: 'edit',
    multiedit: 'edit',
    write: 'edit',
    patch: 'edit',
    apply_patch: 'edit',
    bash: 'shell',
    shell: 'shell',
    grep: 'search',
    glob: 'search',
    list: 'search',
    websearch: 'search',
    codesearch: 'search',
    todowrite: 'todo',
    todoread: 'todo',
    task: 'delegate',
  },
  path: ['filePath', 'path'],
  replacement: ['oldString', 'newString', 'replaceAll'],
  content: 'content',
};

const WHOLE_FILE = /<(?:content|file)>\n([\s\S]*?)\n\n\(End of file - total \d+ lines?\)\n<\/(?:content|file)>/;
const LINE_NUMBER = /^(\d+)[:|] ?/;
/** OpenCode cuts a line at this length. */
const CUT_LINE = /^.{2000,}$/m;

/** A `file` part, or a tool's attachment. */
export function imageOf({ mime, url }: JsonObject): ImageDraft[] {
  const isInline = typeof url === 'string' && url.startsWith('data:');
  return isInline && typeof mime === 'string' && mime.startsWith('image/') ? [{ mediaType: mime, data: url }] : [];
}

/** A part holds the call and its result together. */
export function describeTool(part: JsonObject): { tool: ToolCall; text: string; images: ImageDraft[] } {
  const state = asObject(part.state);
  const [metadata, time] = [asObject(state.metadata), asObject(state.time)];
  const call = describeCall(asString(part.tool) ?? 'unknown', asObject(state.input));
  const exitCode = call.action === 'shell' ? asNumber(metadata.exit) : undefined;
  // A command that timed out or was stopped completes with a null exit code.
  const failed = state.status === 'error' || Boolean(exitCode) || (call.action === 'shell' && metadata.exit === null);
  const outcome = failed ? 'failed' : state.status === 'completed' ? 'ok' : 'none';
  const [start, end] = [asNumber(time.start), asNumber(time.end)];
  const text = asString(state.output) ?? [asString(metadata.output), asString(state.error)].filter(Boolean).join('\n');
  const tool: ToolCall = {
    ...call,
    outcome,
    exitCode,
    durationMs: start !== undefined && end !== undefined && end >= start ? end - start : undefined,
    edits: outcome === 'ok' ? call.edits?.map((edit) => withResult(edit, metadata)) : call.edits,
    fileContent: call.action === 'read' && outcome === 'ok' ? wholeFile(text) : undefined,
    childKey: call.action === 'delegate' ? asString(metadata.sessionId) : undefined,
  };
  return { tool, text, images: asObjects(state.attachments).flatMap(imageOf) };
}

function describeCall(name: string, input: JsonObject): ToolCall {
  const call = describeCallIn(DIALECT, name, input);
  if (name === 'todowrite' && Array.isArray(input.todos)) {
    return { ...call, input: undefined, todos: todosOf(input.todos, 'content') };
  }
  if (call.action !== 'edit' || call.edits) return call;
  const edits = [
    ...parseApplyPatch(asString(input.patchText) ?? ''),
    ...asObjects(input.edits).flatMap(
      (edit) => describeCallIn(DIALECT, name, { filePath: call.path, ...edit }).edits ?? [],
    ),
  ];
  return edits.length > 0 ? { ...call, path: edits[0]?.path, input: undefined, edits } : call;
}

function withResult(edit: FileEdit, metadata: JsonObject): FileEdit {
  // A patch reports on each of its files.
  const own = asObjects(metadata.files).find((file) => file.relativePath === edit.path || file.filePath === edit.path);
  const file = own ?? (metadata.files ? {} : { diff: metadata.diff, ...asObject(metadata.filediff) });
  return {
    ...edit,
    patch: hunksOfDiff(file.patch ?? file.diff),
    contentBefore: asString(file.before),
    contentAfter: edit.change === 'delete' ? undefined : (asString(file.after) ?? edit.contentAfter),
  };
}

function wholeFile(output: string): string | undefined {
  const listing = WHOLE_FILE.exec(output)?.[1];
  return listing === undefined || CUT_LINE.test(listing) ? undefined : withoutLineNumbers(listing, LINE_NUMBER);
}
