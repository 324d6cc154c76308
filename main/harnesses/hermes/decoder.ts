import type { KeptContext } from '../../../shared/events.ts';
import { asArray, asNumber, asObject, asObjects, asString } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Relation } from '../../../shared/sessions.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { type Decoder, type Output, type SessionOutput, within } from '../decoder.ts';
import { traceCopies } from './copies.ts';
import { type Child, EventWriter, type Marks, type Placed } from './events.ts';
import { factsOf } from './facts.ts';
import { messagesOf, type Print } from './messages.ts';
import { writeUsage } from './usage.ts';

const PROJECT_FILE =
  /^# Project Context\n[\s\S]*?^## (\S+)\n+([\s\S]*?)(?=\n\n(?:═|Conversation started:)|(?![\s\S]))/m;
/** Copies that are given new times get them a microsecond apart, from the moment that the session opens. */
const COPYING_SECONDS = 0.001;

interface State {
  readonly hints: Readonly<Record<string, string>>;
  session?: SourceRecord;
  parent?: unknown;
  systemPrompt?: SourceRecord;
  parentPrints: Print[];
  readonly usage: SourceRecord[];
  readonly children: Child[];
  readonly messages: Placed[];
}

export const decoder: Decoder<State> = {
  resumable: false,
  start: (hints) => ({ hints, parentPrints: [], usage: [], children: [], messages: [] }),
  record,
  settle,
};

function record(state: State, stored: SourceRecord, out: Output): void {
  const { value, ref } = stored;
  const row = asObject(value);
  const table = ref.row?.split('/', 1)[0];
  if (table === 'sessions') state.session = stored;
  else if (table === 'parent') state.parent = value;
  else if (table === 'parent-messages') state.parentPrints = asObjects(value).map(printOf);
  else if (table === 'session_model_usage') state.usage.push(stored);
  else if (table === 'child') state.children.push({ id: String(row.id), opening: asString(row.opening) ?? '' });
  else if (table === 'system_prompts') state.systemPrompt = stored;
  else if (table === 'messages' || ref.line !== undefined) addMessage(state, value, ref);
  else {
    state.session = stored;
    if (row.system_prompt) out.instructions(within(ref, '/system_prompt', row.system_prompt));
    for (const [index, message] of asArray(row.messages).entries()) {
      addMessage(state, message, within(ref, `/messages/${index}`, message));
    }
  }
}

function printOf(value: unknown): Print {
  const { likeness, id, uid, seconds, undone } = asObject(value);
  return {
    likeness: String(likeness),
    id: asNumber(id),
    uid: asString(uid),
    seconds: asNumber(seconds),
    undone: undone === true,
  };
}

function addMessage(state: State, value: unknown, ref: RecordRef): void {
  for (const message of messagesOf(asObject(value))) state.messages.push({ ...message, ref });
}

function settle(state: State, out: Output): void {
  const row = asObject(state.session?.value);
  const id = asString(row.id ?? row.session_id) ?? state.hints.sessionId;
  if (id === undefined) return;
  const session = out.session(id);
  const facts = factsOf(id, row, asObject(state.parent), state.hints.profile);
  session.describe(facts);
  if (state.session && state.messages.length === 0) out.expectNoEvents();
  if (state.systemPrompt) writeSystemPrompt(state.systemPrompt, session, out);
  const models = new Set(state.usage.map(({ value }) => asObject(value)).flatMap((use) => (use.task ? [] : use.model)));
  const writer = new EventWriter(session, out, state.children, models.size > 1 ? undefined : asString(row.model));
  writeMessages(state, writer, facts.parent?.relation);
  if (state.session) writeUsage(session, state.session, state.usage);
}

function writeSystemPrompt({ value, ref }: SourceRecord, session: SessionOutput, out: Output): void {
  const [, label, text] = PROJECT_FILE.exec(String(value)) ?? [];
  if (label && text) session.add('project-file', { kind: 'context', label, anchor: true, text, at: null }, ref);
  else out.instructions(ref);
}

function writeMessages(state: State, writer: EventWriter, relation: Relation | undefined): void {
  const beginsWithCopies = relation === 'fork' || relation === 'continuation';
  const inherited = beginsWithCopies ? state.parentPrints : [];
  const startedAt = asNumber(asObject(state.session?.value).started_at) ?? 0;
  const prints = [...inherited, ...state.messages.map(({ print }) => print)];
  const { origins, kept } = traceCopies(prints, inherited.length, relation === 'fork' ? startedAt : undefined);
  const living = new Set(origins.filter((_, index) => index >= inherited.length && !prints[index]?.undone));
  const messageAt = (index: number): Placed | undefined => state.messages[index - inherited.length];
  const marksOf = (index: number): Marks => {
    const origin = origins[index] ?? index;
    const seconds = prints[index]?.seconds ?? Number.POSITIVE_INFINITY;
    const predates = beginsWithCopies && !kept.has(index) && seconds < startedAt + COPYING_SECONDS;
    return { abandoned: !living.has(origin), copied: origin < inherited.length || predates };
  };
  // By the row of the first statement, so that a copy from the parent has the key that it has there.
  const nameOf = (index: number): string => {
    const origin = origins[index] ?? index;
    const print = prints[origin];
    return `${print?.id ?? origin}:${print?.likeness.split(' ', 1)[0]}`;
  };
  const write = (index: number, context?: KeptContext): void => {
    const message = messageAt(index);
    if (message) writer.write(message, nameOf(index), marksOf(index), context);
  };
  for (let index = inherited.length; index < prints.length; index++) {
    const copies = kept.get(index) ?? [];
    // The kept tail was said before the compaction, though its rows follow the summary's.
    for (const copy of copies) write(copy);
    const fromParent = copies.filter((copy) => marksOf(copy).copied).flatMap((copy) => messageAt(copy) ?? []);
    write(index, {
      eventKeys: copies.flatMap((copy) => writer.keysOf(nameOf(copy))),
      texts: fromParent.flatMap(({ role, text }) => (role === 'tool' || text === '' ? [] : text)),
    });
    index = Math.max(index, copies.at(-1) ?? index);
  }
}
