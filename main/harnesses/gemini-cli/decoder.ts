/** Replaying a chat's operators gives the model's context, not the history: here they only mark and tie. */
import { asArray, asObject, asString, asStrings, asTime, isObject, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { type Decoder, type Output, within } from '../decoder.ts';
import {
  beginCompression,
  endCompression,
  isAcknowledgement,
  restate,
  takeCompressNotice,
  tieRestated,
} from './compression.ts';
import { isFromModel, isSessionContext, takeMessage } from './messages.ts';
import { textOf } from './parts.ts';
import { type Chat, type ChatState, entryOf, type Restated } from './state.ts';

export const decoder: Decoder<ChatState> = {
  resumable: true,
  start: (hints) => ({ hints, context: [] }),
  record(state, { ref, value }, out) {
    const record = asObject(value);
    const chat = chatOf(state, record, out);
    if (isObject(record.$set)) takeFields(chat, record.$set, { ...ref, pointer: '/$set' }, takeRestatedList);
    else if (isObject(record.$patch)) takePatch(chat, record.$patch, ref);
    else if (typeof record.$rewindTo === 'string') rewind(chat, record.$rewindTo);
    else if (typeof record.sessionId === 'string') takeFields(chat, record, ref, takeDocument);
    else if (record.type !== undefined) takeLine(chat, record, ref);
    else out.unknown(Object.keys(record)[0] ?? 'empty record', ref);
  },
};

type Listed = readonly (readonly [JsonObject, RecordRef])[];

function chatOf(state: ChatState, first: JsonObject, out: Output): Chat {
  if (state.key !== undefined) return { state, session: out.session(state.key), out };
  const { cwd, parentId, name = '' } = state.hints;
  const nativeId = asString(first.sessionId);
  state.key = nativeId ?? name;
  state.isSubagent = first.kind === 'subagent' || parentId !== undefined;
  state.projectHash = cwd ? undefined : asString(first.projectHash);
  const session = out.session(state.key);
  session.describe({
    nativeId,
    cwd: cwd ?? asStrings(first.directories)[0],
    openedAt: asTime(first.startTime) ?? undefined,
  });
  if (parentId) session.describe({ parent: { key: parentId, relation: 'subagent' }, resumeHandle: parentId });
  if (Array.isArray(first.messages) && first.messages.length === 0) out.expectNoEvents();
  return { state, session, out };
}

function takeFields(
  chat: Chat,
  fields: JsonObject,
  ref: RecordRef,
  takeList: (chat: Chat, list: Listed) => void,
): void {
  if (fields.sessionId !== undefined) endCompression(chat);
  const isStale = ref.line === undefined && chat.state.hasPrompt;
  // A subagent's summary is its result.
  if (!chat.state.isSubagent && !isStale) chat.session.describe({ title: asString(fields.summary) });
  if (!Array.isArray(fields.messages)) return;
  takeList(
    chat,
    fields.messages.map((message, index) => [asObject(message), within(ref, `/messages/${index}`, message)]),
  );
}

/** A document that follows another file of its session is an older copy, and says nothing of the present context. */
function takeDocument(chat: Chat, messages: Listed): void {
  const { state } = chat;
  const view = state.hasPrompt ? { ...chat, state: { hints: state.hints, context: [] } } : chat;
  for (const [message, ref] of messages) takeLine(view, message, ref);
}

function idOf(message: JsonObject, ref: RecordRef): string {
  return asString(message.id) ?? `${ref.line ?? ''}${ref.pointer ?? ''}`;
}

function takeLine(chat: Chat, message: JsonObject, ref: RecordRef): void {
  const { state } = chat;
  const id = idOf(message, ref);
  const isTurn = message.type === 'user' || isFromModel(message);
  if (state.compressing && isTurn && !message.tokens && !isSessionContext(message)) {
    state.compressing.kept.push(restate(chat, id, message, ref));
    return;
  }
  if (!isSessionContext(message)) endCompression(chat);
  if (isAcknowledgement(message) && beginCompression(chat, id)) return;
  if (message.type === 'info' && !textOf(message.content)) takeCompressNotice(chat, id, message, ref);
  else {
    const keys = takeMessage(chat, id, message, ref);
    const entry = entryOf(state, id);
    if (entry) entry.keys = [...new Set([...entry.keys, ...keys])];
    else state.context.push({ id, keys });
  }
  state.justCompressed = false;
}

/** The whole context again, after a resume or a compression. Only a chat that begins this way gets events from it. */
function takeRestatedList(chat: Chat, messages: Listed): void {
  const { state, session } = chat;
  const isOpening = !state.hasPrompt;
  const renamed: Restated[] = [];
  const listed = new Set(messages.map(([message, ref]) => idOf(message, ref)));
  state.storesContext = true;
  for (const [index, [message, ref]] of messages.entries()) {
    const id = idOf(message, ref);
    const entry = entryOf(state, id) ?? state.compressing?.before.find((earlier) => earlier.id === id);
    const isSnapshot = message.type === 'user' && isAcknowledgement(messages[index + 1]?.[0]);
    const latest = session.get(state.lastCompaction ?? '');
    if (isSnapshot && state.lastCompaction && latest?.text === textOf(message.content)) {
      session.copy(state.lastCompaction, ref);
    } else if (entry?.keys.length) for (const key of entry.keys) session.copy(key, ref);
    else if (isOpening || isSnapshot || isSessionContext(message)) takeListed(chat, message, ref);
    else if (isAcknowledgement(message)) beginCompression(chat, id);
    else (state.compressing?.kept ?? renamed).push(restate(chat, id, message, ref));
  }
  endCompression(chat, (id) => listed.has(id));
  const unlisted = state.context.filter(({ id }) => !listed.has(id));
  const { entries } = tieRestated(chat, renamed, unlisted);
  const moved = new Set(entries.flatMap(({ keys }) => keys));
  state.context = [
    ...state.context.filter(({ keys }) => !keys.some((key) => moved.has(key))),
    ...entries.filter(({ id, keys }) => keys.length > 0 || !entryOf(state, id)),
  ];
}

/** In a chat that opens with a compressed history, the kept turns have no originals, and so are events. */
function takeListed(chat: Chat, message: JsonObject, ref: RecordRef): void {
  takeLine(chat, message, ref);
  if (isAcknowledgement(message)) chat.state.compressing = undefined;
}

function takePatch(chat: Chat, patch: JsonObject, ref: RecordRef): void {
  const { state, session, out } = chat;
  state.storesContext = true;
  const removed = new Set(asStrings(patch.removeIds));
  endCompression(chat, (id) => !removed.has(id));
  for (const [index, update] of asArray(patch.updates).entries()) {
    const piece = within(ref, `/$patch/updates/${index}`, update);
    out.repetition(piece);
    for (const key of entryOf(state, asObject(update).id)?.keys ?? []) session.copy(key, piece);
  }
  state.context = state.context.filter(({ id }) => !removed.has(id));
}

function rewind(chat: Chat, id: string): void {
  const { state, session } = chat;
  endCompression(chat);
  const position = state.context.findLastIndex((entry) => entry.id === id);
  if (position < 0) return;
  for (const key of state.context.splice(position).flatMap(({ keys }) => keys)) session.setAbandoned(true, key, key);
}
