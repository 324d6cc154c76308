/**
 * Protobuf as JSON, from partial schemas. Nothing is dropped: a field that the schema lacks, or describes wrongly,
 * stands under its number, in a form that `encodeMessage` turns back into the same bytes.
 */
import { isUtf8 } from 'node:buffer';
import protobuf, { type Reader, type Writer } from 'protobufjs/minimal.js';
import { asObject, asString, type JsonObject } from '../../shared/json.ts';

/** `packed` is a list of numbers. A function defers a schema that contains itself. */
type FieldType = 'string' | 'number' | 'hex' | 'base64' | 'packed' | Schema | (() => Schema);
type Field = readonly [name: string, type: FieldType, repeated?: 'repeated'];

export interface Schema {
  readonly [fieldNumber: number]: Field;
}

/** Sees the bytes of each field that the schema lacks, which may refer to something else worth keeping. */
type UnknownBytesListener = (bytes: Buffer) => void;

type Scalar = number | Readonly<Record<string, string>>;
type WireField = readonly [fieldNumber: number, value: Buffer | Scalar];

const WIRE = { varint: 0, fixed64: 1, delimited: 2, fixed32: 5 } as const;
const MAX_DEPTH = 40;
const NO_SCHEMA: Schema = {};
// biome-ignore lint/suspicious/noControlCharactersInRegex: tags and lengths are what tell a message from text
const LOOKS_BINARY = /^\n|[\u0000-\u0008\u000e-\u001a]/;

/** Bytes that are no message come back as `{ undecodable, base64 }`. */
export function decodeMessage(bytes: Buffer, schema: Schema, onUnknown: UnknownBytesListener = () => {}): JsonObject {
  return messageOf(bytes, schema, 0, onUnknown) ?? undecodable(bytes, 'Not a valid protobuf message');
}

export function undecodable(bytes: Buffer, cause: string): JsonObject {
  return { undecodable: cause, base64: bytes.toString('base64') };
}

/** The numbers of the fields that the schema had no name for. */
export function unnamedFields(message: JsonObject): string[] {
  return Object.keys(message).filter((key) => /^\d+$/.test(key));
}

export function encodeMessage(message: JsonObject, schema: Schema): Buffer {
  const writer = protobuf.Writer.create();
  const named = Object.entries(schema).map(([number, [name, type]]) => [Number(number), message[name], type] as const);
  const unnamed = unnamedFields(message).map((number) => [Number(number), message[number], undefined] as const);
  for (const [number, value, type] of [...named, ...unnamed].sort(([a], [b]) => a - b)) {
    if (value === undefined) continue;
    for (const item of Array.isArray(value) && type !== 'packed' ? value : [value]) write(writer, number, item, type);
  }
  return Buffer.from(writer.finish());
}

function messageOf(bytes: Buffer, schema: Schema, depth: number, listen: UnknownBytesListener): JsonObject | undefined {
  const fields = depth > MAX_DEPTH ? undefined : wireFields(bytes);
  if (!fields) return undefined;
  const message: Record<string, unknown> = {};
  const append = (key: string | number, value: unknown): void => {
    const known = message[key];
    if (Array.isArray(known)) known.push(value);
    else message[key] = known === undefined ? value : [known, value];
  };
  for (const [number, raw] of fields) {
    const [name, type, repeated] = schema[number] ?? [];
    const isList = repeated !== undefined || type === 'packed';
    const value = name && type && (isList || !(name in message)) ? typed(raw, type, depth, listen) : undefined;
    if (name && value !== undefined) {
      if (isList) message[name] ??= [];
      for (const item of Array.isArray(value) ? value : [value]) append(name, item);
    }
    const isLossy = type === 'string' && Buffer.isBuffer(raw) && !isUtf8(raw);
    if (value === undefined || isLossy) append(number, Buffer.isBuffer(raw) ? guessed(raw, depth, listen) : raw);
  }
  return message;
}

function typed(raw: Buffer | Scalar, type: FieldType, depth: number, listen: UnknownBytesListener): unknown {
  if (!Buffer.isBuffer(raw))
    return typeof raw === 'number' && (type === 'number' || type === 'packed') ? raw : undefined;
  if (type === 'number') return undefined;
  if (type === 'packed') return readAll(raw, readInteger);
  if (typeof type === 'string') return raw.toString(type === 'string' ? 'utf8' : type);
  return messageOf(raw, typeof type === 'function' ? type() : type, depth + 1, listen);
}

/** The wire does not say whether bytes are text or a message, so a reading counts only if it gives them back. */
function guessed(bytes: Buffer, depth: number, listen: UnknownBytesListener): unknown {
  listen(bytes);
  const text = isUtf8(bytes) ? bytes.toString() : undefined;
  if (text !== undefined && !LOOKS_BINARY.test(text)) return text;
  const message = messageOf(bytes, NO_SCHEMA, depth + 1, listen);
  if (message && encodeMessage(message, NO_SCHEMA).equals(bytes)) return message;
  return text ?? { base64: bytes.toString('base64') };
}

function readAll<Item>(bytes: Buffer, read: (reader: Reader) => Item): Item[] | undefined {
  const reader = protobuf.Reader.create(bytes);
  const items: Item[] = [];
  try {
    while (reader.pos < reader.len) items.push(read(reader));
    return items;
  } catch {
    return undefined;
  }
}

function wireFields(bytes: Buffer): WireField[] | undefined {
  return readAll(bytes, (reader) => {
    const tag = reader.tag();
    const [number, wireType] = [tag >>> 3, tag & 7];
    const take = (length: number): Buffer => bytes.subarray(reader.pos, reader.skip(length).pos);
    if (number === 0) throw new Error('No field has the number 0');
    if (wireType === WIRE.varint) return [number, readInteger(reader)];
    if (wireType === WIRE.delimited) return [number, take(reader.uint32())];
    if (wireType === WIRE.fixed32) return [number, { fixed32: take(4).toString('hex') }];
    if (wireType === WIRE.fixed64) return [number, { fixed64: take(8).toString('hex') }];
    throw new Error(`Wire type ${wireType} is not in use`);
  });
}

function readInteger(reader: Reader): Scalar {
  const { low, high } = reader.int64();
  const value = high * 2 ** 32 + (low >>> 0);
  return Number.isSafeInteger(value) ? value : { int64: String((BigInt(high) << 32n) + BigInt(low >>> 0)) };
}

function write(writer: Writer, number: number, value: unknown, type: FieldType | undefined): void {
  const tagged = (wireType: number): Writer => writer.uint32(number * 8 + wireType);
  const { int64, fixed32, fixed64 } = asObject(value);
  if (typeof value === 'number') tagged(WIRE.varint).int64(value);
  else if (!type && typeof int64 === 'string') tagged(WIRE.varint).int64(int64);
  else if (!type && typeof fixed32 === 'string') tagged(WIRE.fixed32).raw(Buffer.from(fixed32, 'hex'));
  else if (!type && typeof fixed64 === 'string') tagged(WIRE.fixed64).raw(Buffer.from(fixed64, 'hex'));
  else tagged(WIRE.delimited).bytes(bytesOf(value, type));
}

function bytesOf(value: unknown, type: FieldType | undefined): Uint8Array {
  if (typeof value === 'string') return Buffer.from(value, type === 'hex' || type === 'base64' ? type : 'utf8');
  if (Array.isArray(value))
    return value.reduce((writer, item) => writer.int64(item), protobuf.Writer.create()).finish();
  const base64 = type ? undefined : asString(asObject(value).base64);
  if (base64 !== undefined) return Buffer.from(base64, 'base64');
  const schema = typeof type === 'function' ? type() : type;
  return encodeMessage(asObject(value), typeof schema === 'object' ? schema : NO_SCHEMA);
}
