import type { EventBody } from '../../../shared/events.ts';

const CHARACTERS = 48;
/** The largest that SQLite stores in three bytes. */
const MASK = 0x7f_ffff;

/** A checksum of how an event begins. It only ever confirms a key or a time, so it can be small. */
export function gistOf(event: EventBody): number | null {
  const call = event.kind === 'tool' ? event.tool : undefined;
  const text = call ? (call.command ?? call.subject ?? call.path?.slice(-CHARACTERS) ?? call.input) : event.text;
  // As of a result whose call is lost.
  if (text === undefined) return null;
  let sum = 0;
  for (let at = Math.min(CHARACTERS, text.length) - 1; at >= 0; at--) sum = (sum * 31 + text.charCodeAt(at)) & MASK;
  return sum;
}
