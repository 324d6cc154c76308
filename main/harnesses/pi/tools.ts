/** Pi's tools, which its relatives have too. */
import type { FileEdit, Replacement, ToolAction, ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject, asObjects, asString, type JsonObject, lookup, parseJson } from '../../../shared/json.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { imagesOf, textOf } from '../common/content-blocks.ts';
import { argumentsText, hunksOfDiff } from '../common/tool-calls.ts';
import type { ToolResult } from '../decoder.ts';
import { patchFromNumberedDiff } from './numbered-diff.ts';

export type Actions = Readonly<Record<string, ToolAction>>;

export const PI_ACTIONS: Actions = {
  read: 'read',
  write: 'edit',
  edit: 'edit',
  apply_patch: 'edit',
  bash: 'shell',
  powershell: 'shell',
  grep: 'search',
  find: 'search',
  ls: 'search',
};

const EXIT_LINE = /(?:^|\n)\(?Command exited with code (-?\d+)\)?\s*$/;
const PARTIAL_READ = /(?:^|\n)\[(?:Showing lines \d|\d+ more lines|Line \d+ is |Read output capped)[^\n]*\]\s*$/;

export function callOf(actions: Actions, name: string, input: JsonObject): ToolCall {
  const action = lookup(actions, name) ?? 'other';
  const path = asString(input.path) ?? asString(input.file_path);
  const call = { name, action, outcome: 'none' } as const;
  const rest = (...shown: string[]): string | undefined => argumentsText(input, shown);
  switch (action) {
    case 'read':
      return { ...call, path, input: rest('path', 'file_path') };
    case 'shell':
      return { ...call, command: asString(input.command), input: rest('command', 'timeout') };
    case 'edit': {
      const edits = editsOf(path, input);
      return edits.length > 0 ? { ...call, path: edits[0]?.path, edits } : { ...call, path, input: rest('path') };
    }
    default: {
      const subject = [input.pattern, input.query, input.task, input.url].map(asString).find(Boolean);
      return { ...call, subject, path: action === 'search' ? path : undefined, input: rest() };
    }
  }
}

function editsOf(path: string | undefined, input: JsonObject): FileEdit[] {
  if (path === undefined) return parseApplyPatch(asString(input.input) ?? asString(input.patch) ?? '');
  const contentAfter = asString(input.content);
  if (contentAfter !== undefined) return [{ path, change: 'write', contentAfter }];
  // Some models send the list as JSON text, which the harness accepts.
  const replacements = [...asObjects(parseJson(input.edits) ?? input.edits), input].flatMap(replacementOf);
  return replacements.length > 0 ? [{ path, change: 'modify', replacements }] : [];
}

function replacementOf(edit: JsonObject): Replacement[] {
  const before = asString(edit.oldText ?? edit.old_text ?? edit.old_string);
  const after = asString(edit.newText ?? edit.new_text ?? edit.new_string);
  if (before === undefined || after === undefined) return [];
  return [{ before, after, ...((edit.all ?? edit.replace_all) === true && { all: true }) }];
}

export function resultOf(call: ToolCall, message: JsonObject): ToolResult {
  const details = asObject(message.details);
  const text = textOf(message.content);
  const isError = message.isError === true;
  // Only a failure ends in that line. In a success it would be the command's own output.
  const statedCode = isError ? EXIT_LINE.exec(text)?.[1] : undefined;
  const exitCode =
    call.action === 'shell' ? (asNumber(details.exitCode) ?? (statedCode ? Number(statedCode) : undefined)) : undefined;
  const duration = asNumber(message.durationMs) ?? asNumber(details.durationMs) ?? asNumber(details.wallTimeMs);
  const result: ToolResult = {
    text,
    outcome: isError || exitCode ? 'failed' : 'ok',
    exitCode,
    durationMs: duration && Math.round(duration),
  };
  if (isError) return result;
  if (call.action === 'edit') return { ...result, edits: withPatch(call.edits ?? [], details) };
  const isWholeFile =
    call.action === 'read' &&
    call.path !== undefined &&
    call.input === undefined &&
    !asObject(details.truncation).truncated &&
    !PARTIAL_READ.test(text) &&
    !text.startsWith('Read image file') &&
    imagesOf(message.content).length === 0;
  return isWholeFile ? { ...result, fileContent: text } : result;
}

export function patchOf(details: JsonObject): string | undefined {
  return hunksOfDiff(details.patch) ?? hunksOfDiff(details.diff) ?? patchFromNumberedDiff(asString(details.diff) ?? '');
}

function withPatch(edits: readonly FileEdit[], details: JsonObject): FileEdit[] | undefined {
  const [edit] = edits;
  const patch = edits.length === 1 ? patchOf(details) : undefined;
  return edit && patch ? [{ ...edit, patch }] : undefined;
}
