/**
 * Up to 255 texts in one compressed stream, each after its length. Before the stream stand their number and, for each,
 * how far into the stream it ends, so that reading one need not unpack those after it.
 */
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

const LENGTH_BYTES = 4;
/** The end of the stream, in the unit that fields' ends are given in. */
const WHOLE = 255;
/** Ends are measured before compression, and some stretches shrink less than others. */
const MARGIN = 16;
const LEAST_CHUNK_BYTES = 16_384;

/** Nearly every stream is put together here, which spares the collector a buffer for each. */
let workbench: Buffer | undefined;
const WORKBENCH_BYTES = 1024 * 1024;
const MOST_BYTES_PER_CHARACTER = 3;

/** Measuring a text takes as long as writing it, so that is left out where it must fit. */
function roomFor(fields: readonly string[]): Buffer {
  workbench ??= Buffer.allocUnsafe(WORKBENCH_BYTES);
  const sizeBy = (measure: (field: string) => number): number =>
    fields.reduce((sum, field) => sum + LENGTH_BYTES + measure(field), 0);
  const fits = sizeBy(({ length }) => length * MOST_BYTES_PER_CHARACTER) <= WORKBENCH_BYTES;
  return fits ? workbench : Buffer.allocUnsafe(sizeBy(Buffer.byteLength));
}

/** Brotli at its quickest, because blocks are read in the middle of a synchronous fold and our zstd is asynchronous. */
export function packFields(fields: readonly string[]): Buffer {
  const bytes = roomFor(fields);
  let size = 0;
  const ends = fields.map((field) => {
    const length = bytes.write(field, size + LENGTH_BYTES);
    size = bytes.writeUInt32LE(length, size) + length;
    return size;
  });
  const head = Buffer.from([fields.length, ...ends.map((end) => Math.ceil((WHOLE * end) / size))]);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_SIZE_HINT]: size };
  const chunkSize = Math.max(LEAST_CHUNK_BYTES, size >> 1);
  return Buffer.concat([head, brotliCompressSync(bytes.subarray(0, size), { params, chunkSize })]);
}

/** `most`: so much will be read that unpacking a part first would be wasted. */
export type Need = 'few' | 'most';

/** Unpacks about as far as the first field that is asked for, and everything once one beyond that is. */
export class FieldReader {
  readonly count: number;
  private readonly packed: Buffer;
  private bytes: Buffer | undefined;
  /** Of the fields that `bytes` holds whole. */
  private ends: number[] = [];

  constructor(packed: Buffer, need: Need) {
    this.packed = packed;
    this.count = packed.readUInt8();
    if (need === 'most') this.unpack(WHOLE);
  }

  at(index: number): string {
    if (index >= this.count) throw new Error('A block of the index lacks an event');
    if (!this.bytes) this.unpack(this.packed.readUInt8(1 + index) + MARGIN);
    if (index >= this.ends.length) this.unpack(WHOLE);
    const end = this.ends[index];
    if (!this.bytes || end === undefined) throw new Error('A block of the index is cut short');
    return this.bytes.toString('utf8', (this.ends[index - 1] ?? 0) + LENGTH_BYTES, end);
  }

  private unpack(reach: number): void {
    const stream = this.packed.subarray(1 + this.count);
    const start = stream.subarray(0, Math.ceil((stream.length * reach) / WHOLE));
    const bytes = brotliDecompressSync(start, {
      chunkSize: Math.max(LEAST_CHUNK_BYTES, start.length * 4),
      finishFlush: reach < WHOLE ? constants.BROTLI_OPERATION_FLUSH : constants.BROTLI_OPERATION_FINISH,
    });
    this.bytes = bytes;
    this.ends = [];
    for (let at = 0; at + LENGTH_BYTES <= bytes.length; ) {
      at += LENGTH_BYTES + bytes.readUInt32LE(at);
      if (at <= bytes.length) this.ends.push(at);
    }
  }
}
