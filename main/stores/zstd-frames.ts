/** The layout of one Zstandard frame (RFC 8878), found without decoding it. */
export interface Frame {
  readonly start: number;
  readonly end: number;
  /** Where each whole block ends. */
  readonly blockEnds: readonly number[];
  readonly windowBytes: number;
  /** `torn`: the bytes end inside it. `foreign`: they are not a frame at all. */
  readonly state: 'whole' | 'torn' | 'foreign';
}

export const MAX_BLOCK_BYTES = 128 * 1024;

const MAGIC = 0xfd2fb528;
const MAGIC_BYTES = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const SKIPPABLE_MAGIC = 0x184d2a5;
const RUN_LENGTH_BLOCK = 1;

export function* framesOf(bytes: Buffer): Generator<Frame> {
  let start = 0;
  while (start < bytes.length) {
    if (start + 8 <= bytes.length && bytes.readUInt32LE(start) >>> 4 === SKIPPABLE_MAGIC) {
      start += 8 + bytes.readUInt32LE(start + 4);
      continue;
    }
    const frame = endedAtNextFrame(bytes, frameAt(bytes, start));
    yield frame;
    start = frame.end;
  }
}

/** A damaged header can claim any length. The frames after it are found again by their magic number. */
function endedAtNextFrame(bytes: Buffer, frame: Frame): Frame {
  const isFollowed = frame.end + 4 > bytes.length || bytes.readUInt32LE(frame.end) === MAGIC;
  if (frame.state === 'whole' && isFollowed) return frame;
  const end = bytes.subarray(0, frame.end).indexOf(MAGIC_BYTES, frame.start + 1);
  if (end < 0) return frame;
  const blockEnds = frame.blockEnds.filter((blockEnd) => blockEnd <= end);
  return { ...frame, end, blockEnds, state: frame.state === 'foreign' ? 'foreign' : 'torn' };
}

function frameAt(bytes: Buffer, start: number): Frame {
  const blockEnds: number[] = [];
  const cut = { start, end: bytes.length, blockEnds, windowBytes: 0, state: 'torn' } as const;
  if (start + 6 > bytes.length) return cut;
  if (bytes.readUInt32LE(start) !== MAGIC) return { ...cut, state: 'foreign' };

  const descriptor = bytes.readUInt8(start + 4);
  const singleSegment = (descriptor & 0x20) !== 0;
  const sizeBytes = descriptor >> 6 === 0 ? Number(singleSegment) : 1 << (descriptor >> 6);
  const dictionaryBytes = (1 << (descriptor & 3)) >> 1;
  const sizeAt = start + 5 + Number(!singleSegment) + dictionaryBytes;
  let at = sizeAt + sizeBytes;
  if (at > bytes.length) return cut;
  const windowBytes = singleSegment
    ? bytes.readUIntLE(sizeAt, Math.min(sizeBytes, 6))
    : 2 ** (10 + (bytes.readUInt8(start + 5) >> 3));

  for (let last = false; !last; ) {
    if (at + 3 > bytes.length) return { ...cut, windowBytes };
    const header = bytes.readUIntLE(at, 3);
    last = (header & 1) === 1;
    at += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
    if (at > bytes.length) return { ...cut, windowBytes };
    blockEnds.push(at);
  }
  const end = at + (descriptor & 4);
  return end > bytes.length ? { ...cut, windowBytes } : { start, end, blockEnds, windowBytes, state: 'whole' };
}
