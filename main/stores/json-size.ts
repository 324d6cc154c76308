/** Measures JSON without writing it: escaping a long text takes `JSON.stringify` as long as parsing its record did. */
import type { JsonObject } from '../../shared/json.ts';

/** Below this, setting out to count costs more than it saves. */
const LONG_TEXT = 200;
const WINDOW_BYTES = 64 * 1024;

interface Counter {
  readonly bytes: Uint8Array;
  readonly pairs: Uint16Array;
  /** For each pair of bytes, how many more JSON needs to escape them. */
  readonly escapes: Uint8Array;
}

const encoder = new TextEncoder();
let counter: Counter | undefined;

function writtenBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}

function createCounter(): Counter {
  const ofByte = Array.from({ length: 256 }, (_, byte) => JSON.stringify(String.fromCharCode(byte)).length - 3);
  const escapes = new Uint8Array(256 * 256);
  for (let pair = 0; pair < escapes.length; pair++)
    escapes[pair] = (ofByte[pair & 255] ?? 0) + (ofByte[pair >> 8] ?? 0);
  const pairs = new Uint16Array(WINDOW_BYTES / 2);
  return { bytes: new Uint8Array(pairs.buffer), pairs, escapes };
}

function textBytes(text: string): number {
  if (text.length < LONG_TEXT || !text.isWellFormed()) return writtenBytes(text);
  counter ??= createCounter();
  const { bytes, pairs, escapes } = counter;
  let size = '""'.length;
  for (let rest = text; rest !== ''; ) {
    const { read, written } = encoder.encodeInto(rest, bytes);
    // An odd last byte gets a partner that needs no escape.
    if (written % 2 === 1) bytes[written] = 0x20;
    for (let at = 0, end = (written + 1) >> 1; at < end; at++) size += escapes[pairs[at] ?? 0] ?? 0;
    size += written;
    rest = rest.slice(read);
  }
  return size;
}

function isPlainObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** The UTF-8 size of `JSON.stringify(value)`. Only a text, or one that is a field of `value`, is spared the writing. */
export function jsonBytes(value: unknown): number {
  if (typeof value === 'string') return textBytes(value);
  if (!isPlainObject(value)) return writtenBytes(value);
  const rest = { ...value };
  let size = 0;
  for (const name in value) {
    const field = value[name];
    if (typeof field !== 'string' || field.length < LONG_TEXT) continue;
    size += textBytes(field) - '""'.length;
    rest[name] = '';
  }
  return size + writtenBytes(rest);
}
