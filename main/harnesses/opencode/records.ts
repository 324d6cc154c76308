/** Gathers a session's rows or files, which come in no useful order, into messages with their parts. */
import { asNumber, asObject, asString, asTime, isObject, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import type { Output } from '../decoder.ts';
import { fromNewEngine } from './new-engine.ts';

export interface Stored {
  readonly id: string;
  readonly data: JsonObject;
  readonly ref: RecordRef;
}

export interface Message extends Stored {
  readonly at: number | null;
  readonly parts: readonly Stored[];
}

export interface Gathered {
  readonly sessionId: string;
  session?: JsonObject;
  readonly messages: Omit<Message, 'parts'>[];
  readonly parts: Map<string, Stored[]>;
  readonly newEngine: SourceRecord[];
  readonly todos: RecordRef[];
}

const TABLE_BY_PREFIX = new Map([
  ['ses', 'session'],
  ['msg', 'message'],
  ['prt', 'part'],
]);

export function gather(state: Gathered, { ref, value }: SourceRecord, out: Output): void {
  const record = asObject(value);
  const [name = '', folder] = ref.part.split('/').reverse();
  const table = ref.row?.split('/')[0] ?? TABLE_BY_PREFIX.get(name.slice(0, 3));
  const data = ref.row ? record.data : value;
  const id = asString(record.id) ?? name;
  if (table === 'session') state.session = record;
  else if (table === 'todo') state.todos.push(ref);
  else if (!isObject(data)) out.problem(`The record ${ref.row ?? name} holds no valid JSON object`, ref);
  else if (table === 'session_message') state.newEngine.push({ ref, value });
  else if (table === 'message')
    state.messages.push({ id, data, ref, at: asTime(asObject(data.time).created ?? record.time_created) });
  else if (table === 'part') {
    const owner = asString(record.message_id) ?? asString(record.messageID) ?? folder ?? '';
    const parts = state.parts.get(owner) ?? [];
    parts.push({ id, data, ref });
    state.parts.set(owner, parts);
  } else out.unknown(name.slice(0, 3), ref);
}

/** Ids are compared by code unit, as OpenCode does: a locale would put `a` before `B`. */
function byId(a: Stored, b: Stored): number {
  return a.id < b.id ? -1 : Number(a.id > b.id);
}

export function messagesOf(state: Gathered, out: Output): Message[] {
  if (state.messages.length === 0) {
    const seq = ({ value }: SourceRecord): number => asNumber(asObject(value).seq) ?? 0;
    return state.newEngine.toSorted((a, b) => seq(a) - seq(b)).flatMap((record) => fromNewEngine(record, out));
  }
  for (const { ref } of state.newEngine) out.repetition(ref);
  return state.messages
    .toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0) || byId(a, b))
    .map((message) => ({ ...message, parts: state.parts.get(message.id)?.sort(byId) ?? [] }));
}
