import { Decompress } from 'fzstd';
import type { Frame } from './zstd-frames.ts';

const MAX_WINDOW_MEBIBYTES = 256;

/** Decodes a frame block by block, so a torn one gives its whole blocks. It does not verify a checksum. */
export function* streamFrame(bytes: Buffer, frame: Frame): Generator<Buffer> {
  if (frame.windowBytes > MAX_WINDOW_MEBIBYTES * 1024 * 1024) {
    throw new Error(`its window is over ${MAX_WINDOW_MEBIBYTES} MB`);
  }
  const output: Buffer[] = [];
  const decoder = new Decompress((chunk) => output.push(Buffer.from(chunk)));
  let from = frame.start;
  for (const end of frame.blockEnds) {
    decoder.push(bytes.subarray(from, end));
    from = end;
    yield* output.splice(0);
  }
  try {
    // Told of the end, the decoder also gives up a frame that is too short for it to have begun on.
    decoder.push(bytes.subarray(from, frame.state === 'whole' ? frame.end : from), true);
  } catch (error) {
    if (frame.state === 'whole') throw error;
  }
  yield* output;
}
