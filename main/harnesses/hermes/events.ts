/** Writes each message's events once, and ties its later copies to them. */
import type { KeptContext } from '../../../shared/events.ts';
import { asObject, asObjects, asString, parseJson } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { type EventDraft, type ImageDraft, type Output, type SessionOutput, within } from '../decoder.ts';
import { callsOf, type Message } from './messages.ts';
import { callOf, resultOf } from './tools.ts';

const INJECTED: readonly (readonly [opening: string, label: string])[] = [
  ['[IMPORTANT: The user has invoked the', 'Skill'],
  ['[IMPORTANT: Background', 'Background process'],
  ['[Continuing toward your standing goal]', 'Standing goal'],
  ['[ASYNC DELEGATION', 'Subagent report'],
  ['[Your active task list was preserved', 'Open todos'],
  ['[System:', 'System'],
  ['[SYSTEM:', 'System'],
];

export interface Placed extends Message {
  readonly ref: RecordRef;
}

export interface Marks {
  readonly abandoned?: boolean;
  readonly copied?: boolean;
}

export interface Child {
  readonly id: string;
  /** The start of its first prompt. */
  readonly opening: string;
}

export class EventWriter {
  private readonly session: SessionOutput;
  private readonly out: Output;
  private readonly children: Child[];
  private readonly model: string | undefined;
  private readonly calls = new Map<unknown, string>();
  /** By the name that a message shares with its copies. */
  private readonly keys = new Map<string, string[]>();

  /** `model` is given only where the session had a single one: no message names its own. */
  constructor(session: SessionOutput, out: Output, children: readonly Child[], model: string | undefined) {
    this.session = session;
    this.out = out;
    this.children = [...children];
    this.model = model;
  }

  keysOf(name: string): string[] {
    return this.keys.get(name) ?? [];
  }

  write(message: Placed, name: string, marks: Marks, kept: KeptContext = {}): void {
    const known = this.keys.get(name);
    if (known) {
      this.out.repetition(message.ref);
      for (const key of known) this.session.copy(key, message.ref);
      return;
    }
    const keys: string[] = [];
    this.keys.set(name, keys);
    for (const [event, ...copies] of this.eventsOf(message, kept)) {
      const key = `${name}:${keys.length}`;
      keys.push(key);
      this.session.add(key, { ...event, ...marks }, message.ref);
      for (const column of copies) this.session.copy(key, within(message.ref, `/${column}`, message.row[column]));
    }
    const calls = message.role === 'assistant' ? callsOf(message.row) : [];
    for (const [index, { id }] of calls.entries()) this.calls.set(id, keys[keys.length - calls.length + index] ?? '');
  }

  /** Each event with the columns of its own row that repeat it. */
  private eventsOf(message: Placed, kept: KeptContext): [EventDraft, ...string[]][] {
    const { role, text, at, ref } = message;
    if (role === 'user') return userEvents(message);
    if (role === 'assistant') return this.assistantEvents(message);
    if (role === 'summary') {
      const compaction = { trigger: null, tokensBefore: null, tokensAfter: null, summary: 'readable', kept } as const;
      return [[{ kind: 'compaction', text, at, compaction }]];
    }
    if (role === 'tool') this.readResult(message);
    else if (role === 'system' || role === 'session_meta') this.out.instructions(ref);
    else this.out.unknown(`role/${role}`, ref);
    return [];
  }

  private assistantEvents({ row, text, at }: Placed): [EventDraft, ...string[]][] {
    const { model } = this;
    const events: [EventDraft, ...string[]][] = [];
    const [inline = '', , thought] = /^\s*<(think|REASONING_SCRATCHPAD)>([\s\S]*?)<\/\1>\s*/.exec(text) ?? [];
    const reasoning = [row.reasoning, row.reasoning_content, thought].map(asString).find((said) => said?.trim());
    const repeated = row.reasoning && row.reasoning_content ? ['reasoning_content'] : [];
    if (reasoning) events.push([{ kind: 'reasoning', text: reasoning, at, model }, ...repeated]);
    const items = asObjects(parseJson(row.codex_message_items) ?? row.codex_message_items);
    const itemText = items.flatMap(({ content }) => asObjects(content).flatMap((part) => asString(part.text) ?? []));
    const reply = text.slice(inline.length);
    if (reply.trim()) {
      events.push([{ kind: 'reply', text: reply, at, model }, ...(itemText.length > 0 ? ['codex_message_items'] : [])]);
    } else if (itemText.join('').trim()) events.push([{ kind: 'reply', text: itemText.join('\n\n'), at, model }]);
    for (const stored of callsOf(row)) {
      const tool = callOf(stored);
      const childKey = tool.action === 'delegate' ? this.claimChild(tool.subject) : undefined;
      events.push([{ kind: 'tool', text: '', at, tool: { ...tool, childKey } }]);
    }
    return events;
  }

  /** A call does not name the session that it started, but that session opens with its goal. */
  private claimChild(goal: string | undefined): string | undefined {
    const place = this.children.findIndex(({ opening }) => opening !== '' && goal?.startsWith(opening));
    return place < 0 ? undefined : this.children.splice(place, 1)[0]?.id;
  }

  private readResult({ row, text, ref }: Placed): void {
    const key = this.calls.get(row.tool_call_id) ?? '';
    const call = this.session.get(key);
    // A stub that stands in for a cleared result must not replace the result itself.
    if (call?.kind !== 'tool' || call.tool.outcome !== 'none') this.out.repetition(ref);
    else this.session.result(key, { ...resultOf(call.tool, text), images: imagesIn(row.content) }, ref);
  }
}

function userEvents({ row, text, at }: Placed): [EventDraft, ...string[]][] {
  const images = imagesIn(row.content);
  if (text.trim() === '' && images.length === 0) return [];
  const label = INJECTED.find(([opening]) => text.trimStart().startsWith(opening))?.[1];
  const event: EventDraft = label ? { kind: 'context', label, text, at, images } : { kind: 'prompt', text, at, images };
  return [[event, ...(row.api_content ? ['api_content'] : [])]];
}

function imagesIn(content: unknown): ImageDraft[] {
  return asObjects(content).flatMap((part) => {
    const data = asString(asObject(part.image_url).url ?? part.image_url) ?? '';
    const mediaType = /^data:(image\/[\w.+-]+);base64,/.exec(data)?.[1];
    return mediaType ? [{ mediaType, data }] : [];
  });
}
