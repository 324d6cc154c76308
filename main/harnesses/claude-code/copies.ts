/**
 * Ties the store's further statements of an event to it. Where the format gives no key, the text and the position
 * together decide which event is meant. Text never merges two events: people do repeat themselves.
 */
import { asNumber, asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { blocksOf, textOf } from '../common/content-blocks.ts';
import { type EventDraft, type Output, within } from '../decoder.ts';
import { type Line, pushRecent, type State, type Thread } from './state.ts';

/** `last-prompt` cuts a text at 200 characters, so only its start can be compared. */
const COMPARED_CHARACTERS = 160;
const RECENT_TEXTS = 16;
const EARLY_COPIES = 48;
/** Input is listed in the history when it is typed, so its line cannot be much older than the entry. */
const HISTORY_SLACK_MS = 60_000;

/** FNV-1a over the start of a text, without its white space. */
function fingerprint(text: string): number {
  const start = text.trimStart();
  let hash = 0x811c9dc5;
  for (let index = 0; index < Math.min(start.length, COMPARED_CHARACTERS); index++) {
    const code = start.charCodeAt(index);
    if (code > 0x20) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}

export function noteSaid(thread: Thread, text: string, key: string, typed: boolean): number {
  const print = fingerprint(text);
  const { said } = thread;
  // The latest prompt is restated for as long as its turn lasts, so it outstays the rest.
  const latestTyped = said.findLastIndex((entry) => entry.typed);
  if (said.push({ print, key, typed }) > RECENT_TEXTS) said.splice(latestTyped === 0 ? 1 : 0, 1);
  return print;
}

/** Adds an event, unless this is a second statement of its line. `stored` is its text as copies would have it. */
export function addEvent(line: Line, key: string, event: EventDraft, ref = line.ref, stored = event.text): void {
  if (line.session.copy(key, ref)) return;
  line.session.add(key, event, ref);
  if (event.kind !== 'reasoning') tieEarlyCopies(line, noteSaid(line.thread, stored, key, false), key);
}

/** Adds a prompt or a command, which the queue and the history state too. */
export function addTypedEvent(line: Line, event: EventDraft): void {
  const { state, thread, session, key, ref } = line;
  session.add(key, event, ref);
  const print = noteSaid(thread, event.text, key, event.kind === 'prompt');
  tieEarlyCopies(line, print, key);
  if (thread.isSubagent) return;
  const at = line.at ?? 0;
  const entry = take(state.listed, ([listed, typedAt]) => listed === print && at >= typedAt - HISTORY_SLACK_MS);
  if (entry) session.copy(key, entry[2]);
  else state.unlisted.push([print, at, key]);
}

/** Takes the oldest copy of each kind: a second one belongs to a second event with the same text. */
export function tieEarlyCopies({ thread, session }: Line, of: string | number, key: string): void {
  if (thread.early.length === 0) return;
  const tied = new Set<string>();
  thread.early = thread.early.filter((copy) => {
    if (copy.of !== of || tied.has(copy.kind)) return true;
    tied.add(copy.kind);
    session.copy(key, copy.ref);
    return false;
  });
}

export function readQueueOperation(value: JsonObject, ref: RecordRef, thread: Thread): void {
  const text = textOf(value.content);
  if (text) pushRecent(thread.early, { of: fingerprint(text), kind: String(value.operation), ref }, EARLY_COPIES);
}

export function readCallStarted(value: JsonObject, ref: RecordRef, thread: Thread, out: Output): void {
  const id = asString(value.toolUseId);
  if (id) copyOfCall(thread, id, 'started', ref, out);
}

export function readLastPrompt(value: JsonObject, ref: RecordRef, thread: Thread, out: Output): void {
  const text = asString(value.lastPrompt);
  if (text && !copyOfText(thread, text, ref, out)) out.repetition(ref);
}

/** A message as it was sent to the model. Its blocks can restate several events. */
export function readRequestBlob(value: JsonObject, ref: RecordRef, thread: Thread, out: Output): void {
  const { content } = asObject(value.message);
  const blocks = blocksOf(content);
  blocks.forEach((block, index) => {
    const piece = blocks.length === 1 ? ref : within(ref, `/message/content/${index}`, block);
    const callId = asString(block.tool_use_id) ?? asString(block.id);
    const text = asString(block.text);
    if (callId) copyOfCall(thread, callId, String(block.type), piece, out);
    else if (text?.startsWith('<system-reminder>')) out.instructions(piece);
    else if (!text || !copyOfText(thread, text, piece, out)) out.repetition(piece);
  });
}

/** A live session lists input here before the transcript has it; a fresh read comes to it afterwards. */
export function readHistoryEntry(state: State, value: JsonObject, ref: RecordRef, out: Output): void {
  const print = fingerprint(withPastes(asString(value.display) ?? '', asObject(value.pastedContents)));
  const typedAt = asTime(value.timestamp) ?? 0;
  const event = take(state.unlisted, ([typed, at]) => typed === print && at >= typedAt - HISTORY_SLACK_MS);
  if (event && state.main) out.session(state.main.key).copy(event[2], ref);
  else state.listed.push([print, typedAt, ref]);
}

function withPastes(display: string, pastes: JsonObject): string {
  return display.replace(/\[Pasted text #(\d+)[^\]]*\]/g, (marker, id: string) => {
    const paste = Object.values(pastes).find((each) => asNumber(asObject(each).id) === Number(id));
    return asString(asObject(paste).content) ?? marker;
  });
}

function copyOfCall(thread: Thread, id: string, kind: string, ref: RecordRef, out: Output): void {
  if (thread.opened && out.session(thread.key).copy(id, ref)) return;
  pushRecent(thread.early, { of: id, kind, ref }, EARLY_COPIES);
}

function copyOfText(thread: Thread, text: string, ref: RecordRef, out: Output): boolean {
  const print = fingerprint(text);
  const said = thread.said.findLast((entry) => entry.print === print);
  return said !== undefined && out.session(thread.key).copy(said.key, ref);
}

function take<Item>(list: Item[], matches: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(matches);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}
