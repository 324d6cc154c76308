/** Messages as the model was sent them: the JSON blobs, and the lines of a transcript, which have fewer parts. */
import type { ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { blocksOf, imagesOf, textOf } from '../common/content-blocks.ts';
import { type Output, within } from '../decoder.ts';
import { imageOf } from './blobs.ts';
import { compactionEntry, type Entry, entryOf, isPrompt } from './timeline.ts';
import { callOf, TodoList } from './tools.ts';
import { modelName, SUMMARY_LEAD, summaryText, userDrafts } from './user-text.ts';

function cursorOptions(holder: JsonObject): JsonObject {
  return asObject(asObject(holder.providerOptions).cursor);
}

export function isSummary(message: JsonObject): boolean {
  if (cursorOptions(message).isSummary === true) return true;
  return message.role === 'user' && textOf(message.content).trimStart().startsWith(SUMMARY_LEAD);
}

/** Turns messages, given in order, into entries. A result completes the entry of its call. */
export class MessageReader {
  private readonly out: Output;
  private readonly calls = new Map<string, Entry>();
  private readonly todos = new TodoList();

  constructor(out: Output) {
    this.out = out;
  }

  /** `pointer` says where the content lies in its record. */
  read(message: JsonObject, ref: RecordRef, pointer = '/content'): Entry[] {
    if (isSummary(message)) return [compactionEntry(summaryText(textOf(message.content)), null, ref)];
    if (message.role === 'user') return userEntries(message, ref);
    if (message.role === 'system') this.out.instructions(ref);
    else if (message.role !== 'assistant' && message.role !== 'tool') this.out.unknown(`role ${message.role}`, ref);
    else {
      const parts = blocksOf(message.content);
      const model = [message, ...parts].map((holder) => modelName(cursorOptions(holder).modelName)).find(Boolean);
      return parts.flatMap((part, position) => {
        const place = parts.length === 1 ? ref : within(ref, `${pointer}/${position}`, part);
        return this.part(part, message, model, place);
      });
    }
    return [];
  }

  private part(part: JsonObject, message: JsonObject, model: string | undefined, ref: RecordRef): Entry[] {
    switch (part.type) {
      case 'text':
      case 'reasoning': {
        if (part.type === 'text' && typeof part.text !== 'string') this.out.problem('A text part has no text', ref);
        const text = asString(part.text) ?? '';
        const kind = part.type === 'text' ? 'reply' : 'reasoning';
        return text.trim() === '' ? [] : [entryOf({ kind, text, at: null, model }, ref)];
      }
      case 'tool-call':
      case 'tool_use':
        return [this.call(part, ref)];
      case 'tool-result':
        this.result(part, message, ref);
        return [];
      case 'redacted-reasoning':
        return [];
      default:
        this.out.unknown(`part ${part.type}`, ref);
        return [];
    }
  }

  private call(part: JsonObject, ref: RecordRef): Entry {
    const args = part.args ?? part.input;
    const call = callOf(asString(part.toolName ?? part.name) ?? 'unnamed tool', args);
    const { todos, merge } = asObject(args);
    const tool =
      call.action === 'todo' && Array.isArray(todos) ? { ...call, todos: this.todos.after(todos, merge) } : call;
    const entry = entryOf({ kind: 'tool', text: '', at: null, tool }, ref, asString(part.toolCallId));
    if (entry.callId) this.calls.set(entry.callId, entry);
    return entry;
  }

  private result(part: JsonObject, message: JsonObject, ref: RecordRef): void {
    const entry = this.calls.get(asString(part.toolCallId) ?? '');
    if (entry?.draft.kind !== 'tool') {
      this.out.repetition(ref);
      return;
    }
    const text =
      asString(part.result) ?? (textOf(part.experimental_content) || JSON.stringify(part.result ?? '', null, 2));
    const stated = asObject(
      cursorOptions(part).highLevelToolCallResult ?? cursorOptions(message).highLevelToolCallResult,
    );
    const images = imagesOf(part.experimental_content).map((image) => ({ ...image, in: ref }));
    const tool = { ...entry.draft.tool, ...outcomeOf(entry.draft.tool, stated, text) };
    entry.draft = { ...entry.draft, text, images, tool };
    entry.details.push(ref);
  }
}

/** `isError` stays false for a command that failed. */
function outcomeOf(call: ToolCall, stated: JsonObject, text: string): Partial<ToolCall> {
  const output = asObject(stated.output);
  const written = call.action === 'shell' ? /^Exit code: (-?\d+)/.exec(text)?.[1] : undefined;
  const exitCode = asNumber(asObject(output.failure).exitCode) ?? (written === undefined ? undefined : Number(written));
  const refused = ['failure', 'error', 'rejected', 'timeout'].some((field) => field in output);
  const childKey = call.action === 'delegate' ? asString(asObject(output.success).agentId) : undefined;
  return { outcome: refused || stated.isError === true || exitCode ? 'failed' : 'ok', exitCode, childKey };
}

function userEntries(message: JsonObject, ref: RecordRef): Entry[] {
  const entries = userDrafts(textOf(message.content)).map((draft) => entryOf(draft, ref));
  const images = blocksOf(message.content).flatMap((part) =>
    part.type === 'image' ? imageOf(asObject(part.image).base64 ?? part.image, part.mimeType, ref) : [],
  );
  const holder = entries.find(isPrompt) ?? entries[0];
  if (holder) holder.draft = { ...holder.draft, images };
  return entries;
}
