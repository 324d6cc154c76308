import { joined } from '../stores/access.ts';

/**
 * Small chunks let the versions of something that is rewritten share more. A log seldom is, and large ones are sooner
 * cut and compressed.
 */
const SMALLEST = { rewritten: 64 * 1024, log: 256 * 1024 };
const LARGEST = 512 * 1024;

/** Fixed noise, one value per byte. Other values would read every archive alike, but share no chunks with it. */
const GEAR = Int32Array.from({ length: 256 }, (_, byte) => {
  const mixed = Math.imul(byte + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) ^ (mixed >>> 13);
});

/** The chunk that is being gathered. */
class OpenChunk {
  readonly pieces: Buffer[] = [];
  private length = 0;
  private hash = 0;
  private readonly smallest: number;

  constructor(smallest: number) {
    this.smallest = smallest;
  }

  /** Takes bytes up to its cut, and returns those after it. Undefined when it has taken all and goes on. */
  take(bytes: Buffer): Buffer | undefined {
    const cut = this.cutIn(bytes);
    const piece = bytes.subarray(0, cut);
    if (piece.length > 0) this.pieces.push(piece);
    this.length += piece.length;
    return cut === undefined ? undefined : bytes.subarray(cut);
  }

  private cutIn(bytes: Buffer): number | undefined {
    const room = LARGEST - this.length;
    const end = Math.min(bytes.length, room);
    // A module's variable would be loaded and checked again for each byte.
    const gear = GEAR;
    let hash = this.hash | 0;
    for (let at = Math.max(0, this.smallest - this.length); at < end; at++) {
      hash = ((hash << 1) + (gear[bytes[at] ?? 0] ?? 0)) | 0;
      // The top 16 bits depend on the last 32 bytes: a cut falls every 64 KB on average past the smallest size.
      if (hash >> 16 === 0) return at + 1;
    }
    this.hash = hash;
    return end === room ? end : undefined;
  }
}

/** Cuts where the content says, so that an insertion changes the chunks around it and no others. */
export async function* chunksOf(
  stream: Iterable<Buffer> | AsyncIterable<Buffer>,
  kind: keyof typeof SMALLEST = 'rewritten',
): AsyncGenerator<Buffer> {
  let chunk = new OpenChunk(SMALLEST[kind]);
  for await (const bytes of stream) {
    for (let rest = chunk.take(bytes); rest; rest = chunk.take(rest)) {
      yield joined(chunk.pieces);
      chunk = new OpenChunk(SMALLEST[kind]);
    }
  }
  if (chunk.pieces.length > 0) yield joined(chunk.pieces);
}
