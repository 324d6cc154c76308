import type { Compaction } from '../../../shared/events.ts';
import { asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { type EventDraft, type Output, type SessionOutput, within } from '../decoder.ts';
import type { Message, Stored } from './records.ts';
import { describeTool, imageOf } from './tools.ts';
import { contextOf, takeRequests } from './usage.ts';

const BOOKKEEPING = new Set(['step-start', 'step-finish', 'snapshot', 'patch', 'agent']);
/** OpenCode stores a `!command` as a tool call, after a message with this text. */
const RUN_BY_USER = 'The following tool was executed by the user';

function isTyped({ data }: Stored): boolean {
  return data.type === 'text' && !data.synthetic && !data.ignored;
}

function joinedText(parts: readonly Stored[]): string {
  return parts.flatMap(({ data }) => asString(data.text) || []).join('\n');
}

function errorText(error: unknown): string {
  return (
    asString(asObject(asObject(error).data).message) ??
    asString(asObject(error).message) ??
    asString(asObject(error).name) ??
    ''
  );
}

/** Turns messages, in order, into events. */
export class Timeline {
  lastTodoKey: string | undefined;
  private readonly session: SessionOutput;
  private readonly out: Output;
  private readonly keys: string[] = [];
  /** For the id of each message and part, the position of its first event, or of the next one. */
  private readonly positions = new Map<string, number>();
  private readonly messageKeys = new Map<string, number>();
  private request: Stored | undefined;
  private contextTokens: number | null = null;
  private isRunByUser = false;

  constructor(session: SessionOutput, out: Output) {
    this.session = session;
    this.out = out;
  }

  keyAt(id: unknown): string | undefined {
    return this.keys[this.positions.get(asString(id) ?? '') ?? -1];
  }

  take(message: Message): void {
    const { role, summary, error } = message.data;
    // A fork copies messages under new ids and keeps their times, so keys are made of those.
    const moment = `${String(role)}@${message.at}`;
    const earlier = this.messageKeys.get(moment) ?? 0;
    this.messageKeys.set(moment, earlier + 1);
    const key = earlier === 0 ? moment : `${moment}+${earlier}`;
    this.positions.set(message.id, this.keys.length);
    if (role === 'user') this.takeUser(key, message);
    else if (role !== 'assistant') this.out.unknown(`message/${String(role)}`, message.ref);
    else {
      if (summary === true) this.takeSummary(key, message);
      else for (const [index, part] of message.parts.entries()) this.takePart(`${key}/${index}`, part, message);
      if (error) this.takeError(`${key}/error`, message);
      else this.session.describe({ rateLimit: null });
      takeRequests(this.session, key, message, this.out);
      this.contextTokens = summary === true ? null : contextOf(message) || this.contextTokens;
    }
  }

  private add(key: string, event: EventDraft, ref: RecordRef): void {
    this.keys.push(key);
    this.session.add(key, event, ref);
  }

  private takeUser(key: string, message: Message): void {
    const { parts, at, ref, data } = message;
    const typed = parts.filter(isTyped);
    const pictures = parts.filter((part) => part.data.type === 'file' && imageOf(part.data).length > 0);
    const [first, ...others] = [...typed, ...pictures];
    const images = pictures.flatMap((part) => imageOf(part.data).map((image) => ({ ...image, in: part.ref })));
    const prompt = { kind: 'prompt', text: joinedText(typed), at, images } as const;
    if (first && (prompt.text.trim() || images.length > 0)) this.add(key, prompt, first.ref);
    for (const other of others) this.session.revise(key, prompt, other.ref);
    this.isRunByUser = parts.some((part) => part.data.synthetic && part.data.text === RUN_BY_USER);
    this.request = parts.find((part) => part.data.type === 'compaction');
    const { diffs } = asObject(data.summary);
    if (diffs) this.out.repetition(this.piece(ref, '/summary/diffs', diffs));
    for (const [index, part] of parts.entries()) {
      if (typed.includes(part) || pictures.includes(part) || part === this.request || this.isRunByUser) continue;
      this.takeAttached(`${key}/${index}`, part, at);
    }
  }

  private takeAttached(key: string, { data, ref }: Stored, at: number | null): void {
    const text = (...fields: unknown[]): string => fields.map(asString).find(Boolean) ?? '';
    if (data.type === 'text') {
      const kind = data.ignored ? 'notice' : 'context';
      this.add(key, { kind, label: data.ignored ? 'Notice' : 'Added by OpenCode', text: text(data.text), at }, ref);
    } else if (data.type === 'file')
      this.add(key, { kind: 'context', label: 'Attached file', text: text(data.filename, data.mime), at }, ref);
    else if (data.type === 'subtask') {
      const command = data.command ? `/${text(data.command)}` : text(data.description, data.prompt);
      this.add(key, { kind: 'notice', label: 'Command', text: command, at }, ref);
    } else if (!BOOKKEEPING.has(String(data.type))) this.out.unknown(`part/${String(data.type)}`, ref);
  }

  private takePart(key: string, part: Stored, message: Message): void {
    const { data, ref } = part;
    const at = asTime(asObject(data.time ?? asObject(data.state).time).start) ?? message.at;
    const text = asString(data.text) ?? '';
    if (part.id !== message.id) this.positions.set(part.id, this.keys.length);
    if (data.type === 'tool') this.takeTool(key, part, at);
    else if (data.type === 'retry')
      this.add(key, { kind: 'notice', label: 'Retry', text: errorText(data.error), at }, ref);
    else if (data.type === 'reasoning' || isTyped(part)) {
      const kind = data.type === 'text' ? 'reply' : 'reasoning';
      if (text.trim()) this.add(key, { kind, text, at, model: asString(message.data.modelID) }, ref);
    } else this.takeAttached(key, part, at);
  }

  private takeTool(key: string, { data, ref }: Stored, at: number | null): void {
    const { tool, text, images } = describeTool(data);
    if (this.isRunByUser) {
      const transcript = `!${tool.command ?? ''}\n${text}`;
      this.add(
        key,
        { kind: 'notice', label: 'Command', text: transcript, at, isError: tool.outcome === 'failed' },
        ref,
      );
      return;
    }
    this.add(key, { kind: 'tool', tool, text, images, at }, ref);
    if (tool.todos) this.lastTodoKey = key;
    const metadata: JsonObject = asObject(asObject(data.state).metadata);
    for (const field of ['output', 'display', 'filediff', 'todos']) {
      if (metadata[field]) this.session.copy(key, this.piece(ref, `/state/metadata/${field}`, metadata[field]));
    }
  }

  /** A summary that failed or is still being written has replaced nothing. */
  private takeSummary(key: string, { data, parts, at, ref }: Message): void {
    const texts = parts.filter(isTyped);
    if (data.error || !(data.finish || asObject(data.time).completed)) return;
    const request = this.request?.data ?? {};
    const recent = asString(request.recent);
    const compaction: Compaction = {
      trigger: typeof request.auto === 'boolean' ? (request.auto ? 'auto' : 'manual') : null,
      tokensBefore: this.contextTokens,
      tokensAfter: null,
      summary: texts.length > 0 ? 'readable' : 'none',
      kept: { fromKey: this.keyAt(request.tail_start_id), texts: recent ? [recent] : undefined },
    };
    const event = { kind: 'compaction', text: joinedText(texts), at, compaction } as const;
    this.add(key, event, texts[0]?.ref ?? ref);
    if (this.request) this.session.revise(key, event, this.request.ref);
  }

  private takeError(key: string, { data, at, ref }: Message): void {
    const error = asObject(data.error);
    const isError = error.name !== 'MessageAbortedError';
    this.add(
      key,
      { kind: 'notice', label: isError ? 'Error' : 'Interrupted', text: errorText(error), at, isError },
      ref,
    );
    if (asObject(error.data).statusCode === 429) this.session.describe({ rateLimit: { resetsAt: null } });
  }

  /** A row has in its `data` column what a file has at its top. */
  private piece(ref: RecordRef, pointer: string, value: unknown): RecordRef {
    return within(ref, ref.row && !ref.pointer ? `/data${pointer}` : pointer, value);
  }
}
