import { hash } from 'node:crypto';
import type { EventBody } from '../../../shared/events.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { rememberingLast } from '../../../shared/remember-last.ts';
import type { EventDraft, Output, SessionOutput } from '../decoder.ts';
import type { Page, State } from './state.ts';

/** One line of a rollout, with all that its handler needs. */
export interface Line {
  readonly state: State;
  readonly out: Output;
  readonly session: SessionOutput;
  readonly ref: RecordRef;
  /** The JSON pointer of the payload. It is empty in the oldest files, whose lines are bare payloads. */
  readonly payloadPointer: string;
  readonly at: number | null;
  readonly ordinal: number | undefined;
  /** The model wrote this line's message as a compaction's summary. */
  readonly isSummary: boolean;
  eventsAdded: number;
}

type Unplaced<Event> = Event extends unknown ? Omit<Event, 'at'> : never;
export type Content = Unplaced<EventDraft>;

const DIGEST_LENGTH = 12;
const TEXT_DIGESTED = 2000;

export function digest(text: string): string {
  return hash('sha1', text, 'base64url').slice(0, DIGEST_LENGTH);
}

/** Equal for two copies of a message, which can join its parts with different white space. */
export const digestOfText = rememberingLast((text): string => {
  const end = Math.min(text.length, TEXT_DIGESTED * 4);
  let one = 0;
  let other = 0;
  for (let at = 0, count = 0; at < end && count < TEXT_DIGESTED; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x80 ? code <= 0x20 : /\s/.test(text.charAt(at))) continue;
    one = Math.imul(one ^ code, 0x01000193);
    other = Math.imul((other >>> 13) + other + code, 0x5bd1e995);
    count++;
  }
  return `${one >> 1} ${other >> 1}`;
});

export function isCopied({ state, ordinal }: Line): boolean {
  if (ordinal !== undefined && state.ownFromOrdinal !== undefined) return ordinal < state.ownFromOrdinal;
  return state.copying === 'in-turn';
}

export function keyAtOrdinal(page: Page, ordinal: number): string {
  return `${page.id}:${ordinal}`;
}

export function addEvent(line: Line, content: Content, ref: RecordRef = line.ref): string {
  const key = nextKey(line, content);
  line.session.add(key, place(line, content), ref);
  line.state.latest = key;
  return key;
}

/** States an event again in a better form, at its first time and place. */
export function restateEvent(line: Line, key: string, content: Content, ref: RecordRef = line.ref): void {
  const first = line.session.get(key);
  line.session.add(key, { ...place(line, content), at: first?.at ?? line.at, ordinal: first?.ordinal }, ref);
}

/** Corrects an event from what a later line shows, without tying that line to it. */
export function amendEvent(line: Line, key: string, amend: (event: EventBody) => EventBody | undefined): void {
  const event = line.session.get(key);
  const amended = event && amend(event);
  if (amended) line.session.revise(key, amended);
}

function place(line: Line, content: Content): EventDraft {
  return { at: line.at, ordinal: line.ordinal, copied: isCopied(line), ...content };
}

/**
 * Ids are no use as keys: old releases give none, and some providers repeat theirs. An ordinal is unique in its page.
 * Failing that, a digest of the history so far gives a fork's copies the keys that they have in the parent.
 */
function nextKey(line: Line, content: Content): string {
  const { state, ordinal } = line;
  const nth = line.eventsAdded++;
  const page = state.pages.at(-1);
  if (page && ordinal !== undefined) return keyAtOrdinal(page, ordinal) + (nth > 0 ? `.${nth}` : '');
  const said = content.kind === 'tool' ? (content.tool.command ?? content.tool.name) : content.text;
  state.chain = digest(state.chain + content.kind + said.slice(0, TEXT_DIGESTED));
  return state.chain;
}
