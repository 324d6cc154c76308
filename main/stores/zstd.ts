import { messageOf } from '../../shared/errors.ts';
import { withinExpansionLimit } from './expansion.ts';
import { type Frame, framesOf, MAX_BLOCK_BYTES } from './zstd-frames.ts';
import { streamFrame } from './zstd-stream.ts';

const MEBIBYTE = 1024 * 1024;
/** The native decoder cannot stream or stop, so it gets only frames whose blocks cannot add up to more than this. */
const NATIVE_BLOCKS = (32 * MEBIBYTE) / MAX_BLOCK_BYTES;

/** Decompresses a chain of frames with bounded memory. A damaged frame is reported and costs only itself. */
export function unzstd(bytes: Buffer, report: (message: string) => void): AsyncGenerator<Buffer> {
  return withinExpansionLimit(decodeFrames(bytes, report), bytes.length, report);
}

async function* decodeFrames(bytes: Buffer, report: (message: string) => void): AsyncGenerator<Buffer> {
  for (const group of groupFrames(bytes)) yield* decodeGroup(bytes, group, report);
}

/** For one small value, such as a database cell. Throws where it is damaged. */
export async function unzstdWhole(bytes: Buffer): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let failure: string | undefined;
  for await (const chunk of unzstd(bytes, (message) => (failure ??= message))) chunks.push(chunk);
  if (failure) throw new Error(failure);
  return Buffer.concat(chunks);
}

function fitsNative(frame: Frame): boolean {
  return frame.state === 'whole' && frame.blockEnds.length <= NATIVE_BLOCKS;
}

/** Some harnesses write a frame per line, and a call into the native decoder costs more than such a frame. */
function* groupFrames(bytes: Buffer): Generator<Frame[]> {
  let group: Frame[] = [];
  let blocks = 0;
  for (const frame of framesOf(bytes)) {
    const weight = fitsNative(frame) ? frame.blockEnds.length : Number.POSITIVE_INFINITY;
    if (group.length > 0 && blocks + weight > NATIVE_BLOCKS) {
      yield group;
      [group, blocks] = [[], 0];
    }
    group.push(frame);
    blocks += weight;
  }
  if (group.length > 0) yield group;
}

async function* decodeGroup(bytes: Buffer, group: Frame[], report: (message: string) => void): AsyncGenerator<Buffer> {
  const [first, last] = [group[0], group.at(-1)];
  if (!first || !last) return;
  if (first.state === 'foreign') return report(`Bytes ${first.start} to ${first.end} are not Zstandard data`);
  try {
    if (fitsNative(first)) {
      const { decompress } = (await import('@mongodb-js/zstd')).default;
      yield await decompress(bytes.subarray(first.start, last.end));
    } else yield* streamFrame(bytes, first);
    if (first.state === 'torn') report(`The compressed frame at byte ${first.start} is cut short`);
  } catch (error) {
    if (group.length === 1) report(`The compressed frame at byte ${first.start} is damaged: ${messageOf(error)}`);
    else for (const frame of group) yield* decodeGroup(bytes, [frame], report);
  }
}
