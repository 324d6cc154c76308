import { isUtf8 } from 'node:buffer';
import { asObject, asObjects, asStrings, isObject, type JsonObject, parseJson } from '../../../shared/json.ts';
import { decodeMessage, undecodable } from '../../stores/protobuf.ts';
import type { Row } from '../../stores/source.ts';
import { type BlobKind, LINKS, SCHEMAS } from './schema.ts';

export interface BlobStore {
  /** What a blob's row is called, before its id. */
  readonly prefix: string;
  /** One short read: the blobs in the same order, undefined where the store lacks one. */
  fetch(ids: readonly string[]): (Buffer | undefined)[];
}

type Link = readonly [id: string, kind: BlobKind];

const ID_BYTES = 32;
const BLOBS_PER_READ = 200;

/**
 * A root and all that it leads to, each blob once. An unknown field of an id's length is followed too, since it may
 * lead to conversation, but last, so that a blob of a known kind is read as that kind.
 */
export function* blobRows(rootRow: string, root: Buffer, store: BlobStore): Generator<Row> {
  const certain: Link[] = [];
  const suspected: Link[] = [];
  const visited = new Set<string>();
  const suspect = (field: Buffer): void => {
    if (field.length === ID_BYTES) suspected.push([field.toString('hex'), 'unknown']);
  };
  const decode = (bytes: Buffer, kind: BlobKind): unknown => {
    const value = blobValue(bytes, kind, suspect);
    for (const link of linksOf(value, kind)) certain.push(link);
    return value;
  };
  yield { row: rootRow, value: decode(root, 'root') };
  while (certain.length + suspected.length > 0) {
    const next = (certain.length > 0 ? certain : suspected).splice(0, BLOBS_PER_READ);
    const batch = next.filter(([id]) => !visited.has(id) && visited.add(id));
    const blobs = store.fetch(batch.map(([id]) => id));
    for (const [position, [id, kind]] of batch.entries()) {
      const bytes = blobs[position];
      if (bytes) yield { row: store.prefix + id, value: decode(bytes, kind) };
    }
  }
}

function blobValue(bytes: Buffer, kind: BlobKind, onUnknown: (field: Buffer) => void): unknown {
  switch (kind) {
    case 'message':
      return messageValue(bytes) ?? undecodable(bytes, 'Not valid JSON');
    case 'image':
      return { base64: bytes.toString('base64') };
    case 'text':
      return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') };
    case 'unknown': {
      const value = messageValue(bytes) ?? decodeMessage(bytes, {}, onUnknown);
      return value.undecodable ? blobValue(bytes, 'text', onUnknown) : value;
    }
    default:
      return decodeMessage(bytes, SCHEMAS[kind], onUnknown);
  }
}

/** Images are stored as hex, and given as base64 like every other image. */
function messageValue(bytes: Buffer): JsonObject | undefined {
  const message = parseJson(bytes.toString());
  if (!isObject(message)) return undefined;
  for (const part of asObjects(message.content)) {
    const { hex, ...image } = asObject(part.image);
    if (typeof hex !== 'string' || /[^0-9a-f]/i.test(hex)) continue;
    Object.assign(part, { image: { ...image, base64: Buffer.from(hex, 'hex').toString('base64') } });
  }
  return message;
}

function linksOf(value: unknown, kind: BlobKind): Link[] {
  const own = Object.entries(LINKS[kind] ?? {}).flatMap(([path, linked]) =>
    asStrings(valuesAt(value, path)).map((id): Link => [id, linked]),
  );
  const nested = valuesAt(value, kind === 'root' ? 'subagents.state.root' : 'call.Task.result.success.steps');
  return [...own, ...nested.flatMap((inline) => linksOf(inline, kind))];
}

function valuesAt(value: unknown, path: string): unknown[] {
  return path.split('.').reduce((found, name) => found.flatMap((holder) => asObject(holder)[name] ?? []), [value]);
}
