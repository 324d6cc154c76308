/** A compression writes a snapshot, a fixed answer, and the turns that it keeps under new ids. */
import { asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { isFromModel, takeResults, typedText } from './messages.ts';
import { ACKNOWLEDGEMENT, partsOf, textOf } from './parts.ts';
import { type Chat, callKey, type Entry, type Restated } from './state.ts';

const UNKNOWN_SIZES = { trigger: null, tokensBefore: null, tokensAfter: null, kept: {} } as const;

/** The snapshot is free text, so this answer is the sign of it. A real response has tokens. */
export function isAcknowledgement(message: JsonObject | undefined): boolean {
  return (
    message !== undefined && isFromModel(message) && !message.tokens && textOf(message.content) === ACKNOWLEDGEMENT
  );
}

/** Turns the message that was taken last, as a prompt, into the compaction. False when that was no prompt. */
export function beginCompression({ state, session }: Chat, acknowledgement: string): boolean {
  const key = state.context.at(-1)?.id ?? '';
  const snapshot = session.get(key);
  if (snapshot?.kind !== 'prompt') return false;
  const compaction = { ...UNKNOWN_SIZES, summary: 'readable' } as const;
  session.revise(key, { kind: 'compaction', text: snapshot.text, at: snapshot.at, compaction });
  state.compressing = { key, before: state.context.slice(0, -1), kept: [] };
  state.context = [key, acknowledgement].map((id) => ({ id, keys: id === key ? [key] : [] }));
  state.lastCompaction = key;
  state.justCompressed = true;
  return true;
}

/** `stays` names the earlier messages that are kept under their own ids. */
export function endCompression(chat: Chat, stays: (id: string) => boolean = () => false): void {
  const { state, session } = chat;
  if (!state.compressing) return;
  const { key, before, kept } = state.compressing;
  state.compressing = undefined;
  const { entries, unmatched } = tieRestated(chat, kept, before);
  const survivors = [...before.filter(({ id }) => stays(id)), ...entries];
  state.context.push(...survivors);
  const event = session.get(key);
  if (event?.kind !== 'compaction') return;
  const eventKeys = [...new Set(survivors.flatMap(({ keys }) => keys))];
  const texts = unmatched.length > 0 ? unmatched : undefined;
  session.revise(key, { ...event, compaction: { ...event.compaction, kept: { eventKeys, texts } } });
}

/** The empty notice that `/compress` leaves. In old releases it is the only trace. */
export function takeCompressNotice({ state, session }: Chat, id: string, message: JsonObject, ref: RecordRef): void {
  const latest = state.justCompressed && state.lastCompaction ? session.get(state.lastCompaction) : undefined;
  if (session.copy(id, ref)) return;
  if (latest?.kind === 'compaction' && state.lastCompaction) {
    session.revise(state.lastCompaction, { ...latest, compaction: { ...latest.compaction, trigger: 'manual' } }, ref);
    return;
  }
  const at = asTime(message.timestamp);
  const compaction = { ...UNKNOWN_SIZES, summary: 'unstored' } as const;
  if (!state.storesContext) session.add(id, { kind: 'compaction', text: '', at, compaction }, ref);
  else session.add(id, { kind: 'notice', label: 'Compression', text: 'The history was left as it was.', at }, ref);
}

export function restate(chat: Chat, id: string, message: JsonObject, ref: RecordRef): Restated {
  const isResult = takeResults(chat, message.content, ref);
  const callIds = partsOf(message.content).flatMap((part) => asString(asObject(part.functionCall).id) ?? []);
  const [kind, text] = isFromModel(message)
    ? (['reply', textOf(message.content)] as const)
    : (['prompt', isResult ? '' : typedText(message)] as const);
  return { id, kind, text: text.trim(), callKeys: callIds.map(callKey), ref };
}

/** Restated messages are the last ones before them, in order. The text only confirms what the position says. */
export function tieRestated(
  { session, out }: Chat,
  restated: readonly Restated[],
  originals: readonly Entry[],
): { entries: Entry[]; unmatched: string[] } {
  const candidates = originals.flatMap(({ keys }) => keys);
  const entries: Entry[] = [];
  const unmatched: string[] = [];
  for (const { id, kind, text, callKeys, ref } of restated.toReversed()) {
    const keys = [...callKeys];
    if (text) {
      const position = candidates.findLastIndex((key) => session.get(key)?.kind === kind);
      const [key = ''] = position < 0 ? [] : candidates.splice(position, 1);
      if (session.get(key)?.text.trim() === text) keys.unshift(key);
      else unmatched.unshift(text);
    }
    out.repetition(ref);
    entries.push({ id, keys: keys.filter((key) => session.copy(key, ref)) });
  }
  return { entries: entries.reverse(), unmatched };
}
