/** Looks into files during discovery, which cannot wait for a promise. Call these under `scanner.remember`. */
import { constants, gunzipSync } from 'node:zlib';
import { fileBytes } from './access.ts';
import { expansionLimit } from './expansion.ts';
import { withoutByteOrderMark } from './lines.ts';
import type { FilePart } from './source.ts';
import { framesOf } from './zstd-frames.ts';
import { streamFrame } from './zstd-stream.ts';

/** Zstandard gives nothing of a block until it has all of it, and a block can be 128 KiB. */
const STORED_HEAD_BYTES = { gzip: 16 * 1024, zstd: 132 * 1024 };
const LONGEST_MATCH = 256;

/** About the first `length` bytes of a file's content. */
export function peek(file: FilePart, length: number): string {
  let head = Buffer.alloc(0);
  for (const chunk of chunksOf(file, file.compression ? STORED_HEAD_BYTES[file.compression] : length)) {
    head = Buffer.concat([head, chunk.subarray(0, length - head.length)]);
    if (head.length >= length) break;
  }
  return withoutByteOrderMark(head.toString());
}

/** What a short, global pattern of ASCII captures anywhere in a file's content, each text once. */
export function matchesIn(file: FilePart, pattern: RegExp): string[] {
  const found = new Set<string>();
  let [carried, left] = ['', expansionLimit(file.size)];
  for (const chunk of chunksOf(file, file.size)) {
    const text = carried + chunk.toString('latin1');
    for (const [, captured] of text.matchAll(pattern)) if (captured) found.add(captured);
    carried = text.slice(-LONGEST_MATCH);
    left -= chunk.length;
    if (left < 0) break;
  }
  return [...found];
}

function* chunksOf(file: FilePart, storedBytes: number): Generator<Buffer> {
  const stored = fileBytes(file.path, 0, storedBytes);
  if (!file.compression) return yield* stored;
  const bytes = Buffer.concat([...stored]);
  if (file.compression === 'gzip') {
    const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: expansionLimit(0) };
    return yield* unlessDamaged(() => [gunzipSync(bytes, options)]);
  }
  for (const frame of framesOf(bytes)) yield* unlessDamaged(() => streamFrame(bytes, frame));
}

/** Damage is reported when the file is read in earnest, with its place. */
function* unlessDamaged(decode: () => Iterable<Buffer>): Generator<Buffer> {
  try {
    yield* decode();
  } catch {
    return;
  }
}
