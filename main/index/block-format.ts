/**
 * The bytes of a block: the events' texts as they are, then all else as one JSON document, then where that begins.
 * Texts are most of a block, and escaping them for JSON would take as long as compressing them.
 */
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { EventBody, ImageRef } from '../../shared/events.ts';
import { defined } from '../../shared/json.ts';
import type { RecordRole, TiedRecord } from '../../shared/records.ts';

/** What an event's row does not hold. */
export interface StoredEvent {
  /** Cut down when `shortened`; the whole body is then in `large_events`. */
  body: EventBody;
  shortened?: boolean;
  copied?: boolean;
  abandoned?: boolean;
  images?: ImageRef[];
  readonly records: TiedRecord[];
}

export type StoredBody = Pick<StoredEvent, 'body' | 'shortened'>;

export interface Block {
  bodyAt(index: number): StoredBody;
  events(): StoredEvent[];
}

type Absent = null | undefined;
type PackedRecord = readonly [
  part: number,
  role: RecordRole,
  bytes: number,
  line: number | Absent,
  offset: number | Absent,
  pointer: string | Absent,
  row: string | Absent,
];

interface PackedEvent extends Omit<StoredEvent, 'records'> {
  readonly records: readonly PackedRecord[];
  /** Where its text ends. It begins where that of the event before it ended. */
  readonly end: number;
}

type Contents = readonly [parts: readonly string[], events: readonly PackedEvent[]];

const OFFSET_BYTES = 4;
const MOST_BYTES_PER_CHARACTER = 3;
/** Nearly every block is put together here, which spares the collector a buffer for each. */
let workbench: Buffer | undefined;
const WORKBENCH_BYTES = 1024 * 1024;

/** Brotli at its quickest, because blocks are read in the middle of a synchronous fold and our zstd is asynchronous. */
export function packBlock(events: readonly StoredEvent[]): Buffer {
  const parts: string[] = [];
  const texts: string[] = [];
  let end = 0;
  const packed = events.map(({ body, shortened, copied, abandoned, images, records }): PackedEvent => {
    // UTF-8 cannot hold half of a surrogate pair, and JSON can.
    const isPlain = body.text.isWellFormed();
    if (isPlain) {
      texts.push(body.text);
      end += Buffer.byteLength(body.text);
    }
    const places = records.map((record) => packRecord(record, parts));
    return {
      body: isPlain ? { ...body, text: '' } : body,
      shortened,
      copied,
      abandoned,
      images,
      records: places,
      end,
    };
  });
  const contents = JSON.stringify([parts, packed] satisfies Contents);
  const room = end + contents.length * MOST_BYTES_PER_CHARACTER + OFFSET_BYTES;
  workbench ??= Buffer.allocUnsafe(WORKBENCH_BYTES);
  const bytes = room > workbench.length ? Buffer.allocUnsafe(room) : workbench;
  let at = 0;
  for (const text of [...texts, contents]) at += bytes.write(text, at);
  at = bytes.writeUInt32LE(end, at);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_SIZE_HINT]: at };
  return brotliCompressSync(bytes.subarray(0, at), { params, chunkSize: Math.max(16_384, at >> 1) });
}

export function unpackBlock(packed: Buffer): Block {
  const bytes = brotliDecompressSync(packed, { chunkSize: Math.max(16_384, packed.length * 4) });
  const last = bytes.length - OFFSET_BYTES;
  const [parts, events]: Contents = JSON.parse(bytes.toString('utf8', bytes.readUInt32LE(last), last));
  const bodyAt = (index: number): StoredBody => {
    const event = events[index];
    if (!event) throw new Error('A block of the index lacks an event');
    const text = event.body.text || bytes.toString('utf8', events[index - 1]?.end ?? 0, event.end);
    return { body: { ...event.body, text }, shortened: event.shortened };
  };
  const unpack = ({ shortened, copied, abandoned, images, records }: PackedEvent, index: number): StoredEvent => {
    const places = records.map((record) => unpackRecord(record, parts));
    return { body: bodyAt(index).body, shortened, copied, abandoned, images, records: places };
  };
  return { bodyAt, events: () => events.map(unpack) };
}

/** For `large_events`, where a body is a block of its own. */
export function packBody(body: EventBody): Buffer {
  return packBlock([{ body, records: [] }]);
}

export function unpackBody(packed: Buffer): EventBody {
  return unpackBlock(packed).bodyAt(0).body;
}

function packRecord({ part, role, bytes, line, offset, pointer, row }: TiedRecord, parts: string[]): PackedRecord {
  const known = parts.indexOf(part);
  return [known < 0 ? parts.push(part) - 1 : known, role, bytes, line, offset, pointer, row];
}

function unpackRecord([part, role, bytes, line, offset, pointer, row]: PackedRecord, parts: Contents[0]): TiedRecord {
  const place = {
    line: line ?? undefined,
    offset: offset ?? undefined,
    row: row ?? undefined,
    pointer: pointer ?? undefined,
  };
  return { part: parts[part] ?? '', ...defined(place), bytes, role };
}
