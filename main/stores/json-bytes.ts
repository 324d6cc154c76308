import { isObject } from '../../shared/json.ts';

const ASCII_BYTES = Uint8Array.from({ length: 128 }, (_, code) => JSON.stringify(String.fromCharCode(code)).length - 2);

function writtenBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}

function textBytes(text: string): number {
  // A module's variable would be loaded and checked again for each character.
  const widths = ASCII_BYTES;
  let bytes = 2;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x80) return bytes + writtenBytes(text.slice(at)) - 2;
    bytes += widths[code] ?? 0;
  }
  return bytes;
}

/** The size of parsed JSON when it is written out again. Counting a long text is much quicker than writing it. */
export function jsonBytes(value: unknown): number {
  if (typeof value === 'string') return textBytes(value);
  if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return writtenBytes(value);
  let bytes = 1;
  for (const name in value) if (value[name] !== undefined) bytes += textBytes(name) + jsonBytes(value[name]) + 2;
  return Math.max(2, bytes);
}
