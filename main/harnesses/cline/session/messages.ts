/** One agent's messages, and the compaction that stands among them. */
import type { Compaction, KeptContext } from '../../../../shared/events.ts';
import { asCount, asNumber, asObject, asString, asTime, type JsonObject } from '../../../../shared/json.ts';
import type { RecordRef } from '../../../../shared/records.ts';
import { blocksOf, textOf, textsOf } from '../../common/content-blocks.ts';
import { peelTags } from '../../common/tags.ts';
import { type EventDraft, type Output, type SessionOutput, within } from '../../decoder.ts';
import { tokensOf } from './tokens.ts';
import { callsOf, picturesIn, resultOf } from './tools.ts';

const TYPED = /<user_input(?: [^>]*)?>([\s\S]*)<\/user_input>/;
const COMMAND = /^\s*<user_command(?: [^>]*)?>([\s\S]*)<\/user_command>\s*$/;

export interface Stored {
  readonly message: JsonObject;
  readonly ref: RecordRef;
}

export interface Child {
  readonly key: string;
  readonly task: string;
}

export function isSummary({ message }: Stored): boolean {
  return asObject(message.metadata).kind === 'compaction_summary';
}

export class MessageReader {
  firstPrompt: string | undefined;
  private readonly session: SessionOutput;
  private readonly out: Output;
  private readonly children: Child[];
  private readonly forkedAt: number | null;
  private readonly calls = new Map<unknown, string[]>();
  private readonly byId = new Map<unknown, { readonly content: unknown; readonly keys: string[] }>();
  private keys: string[] = [];
  private lastReply: string | undefined;

  /** `children` is shared by the agents of one folder: a call takes the one that it started off the list. */
  constructor(session: SessionOutput, out: Output, children: Child[], forkedAt: number | null) {
    this.session = session;
    this.out = out;
    this.children = children;
    this.forkedAt = forkedAt;
  }

  read(stored: Stored): void {
    const { message, ref } = stored;
    this.keys = [];
    this.byId.set(message.id ?? ref.pointer, { content: message.content, keys: this.keys });
    if (isSummary(stored)) this.addCompaction(stored, asTime(message.ts), {}, ref);
    else if (message.role === 'user') this.readUser(stored);
    else if (message.role === 'assistant') this.readAssistant(stored);
    else this.out.unknown(`role/${String(message.role)}`, ref);
  }

  /** `messages` is what the model sees in place of all that was read so far. */
  readCompaction(messages: readonly Stored[], updatedAt: number | null, ref: RecordRef): void {
    const eventKeys: string[] = [];
    const texts: string[] = [];
    for (const { message, ref: copy } of messages.filter((stored) => !isSummary(stored))) {
      const original = this.byId.get(message.id);
      this.out.repetition(copy);
      if (original && JSON.stringify(original.content) === JSON.stringify(message.content)) {
        eventKeys.push(...original.keys);
        for (const key of original.keys) this.session.copy(key, copy);
      } else texts.push(...textsOf(message.content));
    }
    this.addCompaction(messages.find(isSummary), updatedAt, { eventKeys, texts }, ref);
  }

  private addCompaction(summary: Stored | undefined, time: number | null, kept: KeptContext, ref: RecordRef): void {
    const metadata = asObject(summary?.message.metadata);
    const at = asTime(metadata.generatedAt) ?? time;
    const text = asString(metadata.summary) ?? textOf(summary?.message.content);
    const compaction: Compaction = {
      trigger: null,
      tokensBefore: asCount(metadata.tokensBefore) ?? null,
      tokensAfter: null,
      summary: summary ? 'readable' : 'none',
      kept,
    };
    const event = { kind: 'compaction', text, at, compaction, copied: this.isCopied(at) } as const;
    this.session.add(`compaction:${at}`, event, summary?.ref ?? ref);
  }

  private isCopied(at: number | null): boolean {
    return at !== null && this.forkedAt !== null && at < this.forkedAt;
  }

  private add({ message, ref }: Stored, event: EventDraft): string {
    const key = `${asString(message.id) ?? `${ref.pointer}@${event.at}`}:${this.keys.length}`;
    this.keys.push(key);
    this.session.add(key, { ...event, copied: this.isCopied(event.at) }, ref);
    return key;
  }

  private readUser(stored: Stored): void {
    const { message, ref } = stored;
    const at = asTime(message.ts);
    const context = (label: string, text: string): string => this.add(stored, { kind: 'context', label, text, at });
    for (const block of blocksOf(message.content)) {
      if (block.type === 'tool_result') this.readResult(block, ref);
      else if (block.type === 'file') context('Attached file', asString(block.content) ?? '');
      else if (block.type !== 'text' && block.type !== 'image') this.out.unknown(`block/${String(block.type)}`, ref);
    }
    const whole = textOf(message.content);
    const wrapped = TYPED.exec(whole);
    const command = COMMAND.exec(whole)?.[1];
    const { rest, spans } = peelTags(wrapped?.[1] ?? whole, ['mode_notice']);
    const around = wrapped ? whole.replace(TYPED, '').trim() : '';
    const images = picturesIn(message.content) ?? [];
    for (const { text } of spans) context('Mode', text);
    if (command !== undefined) context('Command', command);
    else if (!wrapped && (rest.startsWith('[SYSTEM]') || asObject(message.metadata).displayRole === 'system')) {
      context('System', rest);
    } else if (rest.trim() !== '' || images.length > 0) {
      const key = this.add(stored, { kind: 'prompt', text: rest, at, images });
      if (!this.isCopied(at)) this.firstPrompt ??= key;
      this.lastReply = undefined;
    }
    if (around) context('Added to the prompt', around);
  }

  private readResult(block: JsonObject, ref: RecordRef): void {
    for (const [index, key] of (this.calls.get(block.tool_use_id) ?? []).entries()) {
      const call = this.session.get(key);
      if (call?.kind === 'tool') this.session.result(key, resultOf(call.tool, index, block), ref);
    }
  }

  private readAssistant(stored: Stored): void {
    const { message, ref } = stored;
    const at = asTime(message.ts);
    const model = asString(asObject(message.modelInfo).id);
    const say = (kind: 'reply' | 'reasoning', text: string | undefined): void => {
      if (text?.trim()) this.add(stored, { kind, text, at, model });
      if (text?.trim() && kind === 'reply') this.lastReply = text;
    };
    for (const block of blocksOf(message.content)) {
      const closing = block.name === 'submit_and_exit' ? asString(asObject(block.input).summary) : undefined;
      if (block.type === 'text') say('reply', asString(block.text));
      else if (block.type === 'thinking') say('reasoning', asString(block.thinking));
      else if (closing !== undefined) say('reply', closing === this.lastReply ? undefined : closing);
      else if (block.type === 'tool_use') this.calls.set(block.id, this.addCalls(stored, block));
      else if (block.type !== 'redacted_thinking') this.out.unknown(`block/${String(block.type)}`, ref);
    }
    if (message.metrics) this.readMetrics(stored, model ?? null);
  }

  private addCalls(stored: Stored, block: JsonObject): string[] {
    return callsOf(asString(block.name) ?? 'unknown', block.input).map((tool) => {
      // The call does not name its subagent, whose first message is the task.
      const place = tool.action === 'delegate' ? this.children.findIndex(({ task }) => task === tool.subject) : -1;
      const childKey = place < 0 ? undefined : this.children.splice(place, 1)[0]?.key;
      return this.add(stored, { kind: 'tool', text: '', at: asTime(stored.message.ts), tool: { ...tool, childKey } });
    });
  }

  private readMetrics({ message, ref }: Stored, model: string | null): void {
    const tokens = tokensOf(message.metrics);
    const at = asTime(message.ts);
    if (!tokens) {
      this.out.problem(`The token counts at ${ref.pointer} are not numbers, so they are left out`, ref);
      return;
    }
    const recordedCostUsd = asNumber(asObject(message.metrics).cost) || undefined;
    const request = { ...tokens, at, model, recordedCostUsd, copied: this.isCopied(at) };
    this.session.request(
      asString(message.id) ?? `${ref.pointer}@${at}`,
      request,
      within(ref, '/metrics', message.metrics),
    );
  }
}
