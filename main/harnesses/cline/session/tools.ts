import type { FileEdit, ToolCall } from '../../../../shared/events.ts';
import { asObject, asString, asStrings, isObject, type JsonObject, parseJson } from '../../../../shared/json.ts';
import { parseApplyPatch } from '../../common/apply-patch.ts';
import { imagesOf, textOf } from '../../common/content-blocks.ts';
import { withoutLineNumbers } from '../../common/file-text.ts';
import type { ToolResult } from '../../decoder.ts';

export const NUMBERED = /^ *(\d+) \| ?/;
const EXIT_CODE = /^\[?Command exited with code (-?\d+)\]?\s*/;

/** A call can hold several files, commands or searches, each with its own outcome. Each becomes one event. */
export function callsOf(name: string, input: unknown): ToolCall[] {
  const args = asObject(input);
  const call = { name, outcome: 'none' } as const;
  const each = (stated: unknown, toCall: (item: unknown) => ToolCall): ToolCall[] =>
    (Array.isArray(stated) && stated.length > 0 ? stated : [stated]).map(toCall);
  switch (name) {
    case 'read_files':
      return each(args.files ?? args.file_paths ?? args.paths ?? input, (file) => {
        const { path, start_line: from, end_line: to } = asObject(file);
        const subject = from || to ? `lines ${String(from ?? 1)} to ${String(to ?? 'the end')}` : undefined;
        return { ...call, action: 'read', path: asString(path ?? file), subject };
      });
    case 'run_commands':
      return each(args.commands ?? input, (command) => ({ ...call, action: 'shell', command: commandOf(command) }));
    case 'search_codebase':
      return each(args.queries ?? args.query ?? input, (query) => ({
        ...call,
        action: 'search',
        subject: asString(query),
      }));
    case 'editor':
      return [{ ...call, action: 'edit', path: asString(args.path), edits: editsOf(args) }];
    case 'apply_patch': {
      const edits = parseApplyPatch(asString(args.input ?? args.patch ?? input) ?? '');
      return [{ ...call, action: 'edit', path: edits[0]?.path, edits }];
    }
    case 'spawn_agent':
      return [{ ...call, action: 'delegate', subject: asString(args.task) }];
    default:
      return [{ ...call, action: 'other', subject: asString(args.question), input: JSON.stringify(input) }];
  }
}

function commandOf(stated: unknown): string | undefined {
  return isObject(stated) ? asStrings([stated.command, ...asStrings(stated.args)]).join(' ') : asString(stated);
}

function editsOf(args: JsonObject): FileEdit[] {
  const [path, before, after] = [args.path, args.old_text, args.new_text].map(asString);
  if (!path) return [];
  const isNewFile = before === undefined && typeof args.insert_line !== 'number';
  if (isNewFile) return [{ path, change: 'write', contentAfter: after }];
  return [{ path, change: 'modify', replacements: [{ before: before ?? '', after: after ?? '' }] }];
}

/** The result of the call at `index` among those of one block. */
export function resultOf(call: ToolCall, index: number, block: JsonObject): ToolResult {
  const content = parseJson(block.content) ?? block.content;
  const items = Array.isArray(content) ? content : [content];
  const isItemised = items.some((item) => isObject(item) && 'success' in item);
  const item = asObject(isItemised ? items[call.action === 'other' ? 0 : index] : content);
  if (!isItemised || (call.action === 'other' && items.length > 1)) {
    const text = asString(item.text ?? item.error) ?? (textOf(block.content) || JSON.stringify(block.content ?? ''));
    const failed = block.is_error === true || Boolean(item.error) || item.finishReason === 'error';
    return { outcome: failed ? 'failed' : 'ok', text, images: picturesIn(content) };
  }
  if (!('success' in item)) return {};
  const [output, error = ''] = [
    isObject(item.result) ? JSON.stringify(item.result) : textOf(item.result),
    asString(item.error),
  ];
  if (item.success === false) {
    const exitCode = EXIT_CODE.exec(error)?.[1];
    if (exitCode === undefined) return { outcome: 'failed', text: [output, error].filter(Boolean).join('\n') };
    return { outcome: 'failed', exitCode: Number(exitCode), text: output.replace(EXIT_CODE, '') };
  }
  const fileContent = call.action === 'read' && !call.subject ? withoutLineNumbers(output, NUMBERED) : undefined;
  return { outcome: 'ok', text: output, fileContent, images: picturesIn(item.result) };
}

export function picturesIn(content: unknown): ToolResult['images'] {
  const blocks = Array.isArray(content) ? content.map(asObject) : [];
  return imagesOf(blocks.map((block) => ({ mimeType: block.mediaType, ...block })));
}
