import { asNumber, asObject, asObjects, asString, type JsonObject, parseJson } from '../../../shared/json.ts';
import { blocksOf, imagesOf, textOf } from '../common/content-blocks.ts';
import type { ImageDraft } from '../decoder.ts';
import { type Entry, emit, emitContext, type Link, withLinks } from './entry.ts';
import { countRequest } from './requests.ts';
import { takeSystemMessage } from './system-prompt.ts';

const RATE_LIMIT = /^429\b|rate.?limit|usage limit/i;
const BLOB = /^blob:sha256:([0-9a-f]{64})$/;

export function takeMessage(entry: Entry, message: JsonObject): void {
  switch (message.role) {
    case 'user':
      takeUserMessage(entry, message);
      break;
    case 'assistant':
      takeResponse(entry, message);
      break;
    case 'toolResult':
      takeResult(entry, message);
      break;
    case 'system':
      takeSystemMessage(entry, message, entry.ref);
      break;
    case 'bashExecution':
    case 'pythonExecution':
      takeOwnCommand(entry, message);
      break;
    case 'custom':
    case 'hookMessage':
    case 'developer':
      takeCustomMessage(entry, message);
      break;
    case 'fileMention':
      for (const file of asObjects(message.files)) {
        emitContext(entry, `File ${asString(file.path) ?? ''}`, asString(file.content));
      }
      break;
    default:
      entry.out.unknown(`message/${asString(message.role) ?? '(no role)'}`, entry.ref);
  }
}

/** Oh My Pi moves an image's bytes to `blobs/`, and leaves their hash in the entry. */
function imagesIn(content: unknown): ImageDraft[] {
  return imagesOf(content).map((image) => {
    const hash = 'data' in image ? BLOB.exec(image.data)?.[1] : undefined;
    return hash ? { mediaType: image.mediaType, part: `blobs/${hash}` } : image;
  });
}

export function takeCustomMessage(entry: Entry, message: JsonObject): void {
  const text = textOf(message.content);
  const images = imagesIn(message.content);
  const label = asString(message.customType) ?? 'Reminder';
  if (text.trim() || images.length > 0) emit(entry, { kind: 'context', label, text, images });
}

function takeUserMessage(entry: Entry, message: JsonObject): void {
  const { typed, injected } = entry.dialect.userText(textOf(message.content), message, entry.thread);
  const images = imagesIn(message.content);
  for (const { label, text } of injected) {
    emit(entry, { kind: 'context', label, text, images: typed === undefined ? images : undefined });
  }
  if (typed === undefined || (typed.trim() === '' && images.length === 0)) return;
  const lineage = emit(entry, { kind: 'prompt', text: typed, images });
  // It ties forks to each other once the session that they came from has been deleted.
  if (entry.thread.prompts++ === 0) entry.session.describe({ lineage });
}

function takeResponse(entry: Entry, message: JsonObject): void {
  const { thread, dialect } = entry;
  const model = asString(message.model);
  thread.model = model ?? thread.model;
  const calls: Link[] = [];
  for (const block of blocksOf(message.content)) {
    if (block.type === 'toolCall') {
      const input = asObject(parseJson(block.arguments) ?? block.arguments);
      const tool = dialect.call(asString(block.name) ?? 'unknown', input, thread);
      calls.push([asString(block.id) ?? '', emit(entry, { kind: 'tool', text: '', tool })]);
    } else if (block.type === 'text' || block.type === 'thinking') {
      const text = asString(block[block.type]);
      if (text && dialect.isSilence?.(text)) emit(entry, { kind: 'notice', label: 'No reply', text });
      else if (text?.trim()) emit(entry, { kind: block.type === 'text' ? 'reply' : 'reasoning', text, model });
    } else if (block.type !== 'redactedThinking') entry.out.unknown(`block/${String(block.type)}`, entry.ref);
  }
  thread.openCalls = withLinks(thread.openCalls, calls);
  takeEnding(entry, message);
  countRequest(entry, message);
}

function takeEnding(entry: Entry, { stopReason, errorMessage }: JsonObject): void {
  const text = asString(errorMessage) ?? '';
  const isError = stopReason === 'error';
  if (isError) emit(entry, { kind: 'notice', label: 'Request failed', text, isError });
  if (stopReason === 'aborted') emit(entry, { kind: 'notice', label: 'Interrupted', text });
  entry.session.describe({ rateLimit: isError && RATE_LIMIT.test(text) ? { resetsAt: null } : null });
}

function takeResult(entry: Entry, message: JsonObject): void {
  const { thread, session } = entry;
  const position = thread.openCalls.findIndex(([id]) => id === (message.toolCallId ?? ''));
  const [link] = position < 0 ? [] : thread.openCalls.splice(position, 1);
  // A result whose call was on a damaged line is still worth showing.
  const orphan = (): string => {
    const tool = entry.dialect.call(asString(message.toolName) ?? 'unknown', {}, thread);
    return emit(entry, { kind: 'tool', text: '', tool });
  };
  const key = link?.[1] ?? orphan();
  const call = session.get(key);
  if (call?.kind !== 'tool') return;
  const result = entry.dialect.result(entry, message, call.tool, key);
  session.result(key, { images: imagesIn(message.content), ...result }, entry.ref);
  // A tool that stands for a subagent's session would only repeat that session's tokens.
  if (!result.childKey) countRequest(entry, message, 'side');
}

function takeOwnCommand(entry: Entry, message: JsonObject): void {
  const command = asString(message.command) ?? asString(message.code) ?? '';
  const label = message.role === 'bashExecution' ? 'Shell command' : 'Python command';
  const text = `${command}\n${asString(message.output) ?? ''}`.trimEnd();
  emit(entry, { kind: 'notice', label, text, isError: Boolean(asNumber(message.exitCode)) || undefined });
}
