const SMALLEST = 64 * 1024;
const LARGEST = 512 * 1024;

/** Fixed noise, one value per byte. Other values would read every archive alike, but share no chunks with it. */
const GEAR = Int32Array.from({ length: 256 }, (_, byte) => {
  const mixed = Math.imul(byte + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) ^ (mixed >>> 13);
});

function firstCut(bytes: Buffer): number | undefined {
  const end = Math.min(bytes.length, LARGEST);
  // A module's variable would be loaded and checked again for each byte.
  const gear = GEAR;
  let hash = 0;
  for (let at = SMALLEST; at < end; at++) {
    hash = ((hash << 1) + (gear[bytes[at] ?? 0] ?? 0)) | 0;
    // The top 16 bits depend on the last 32 bytes: a cut falls every 64 KB on average past the smallest size.
    if (hash >> 16 === 0) return at + 1;
  }
  return end === LARGEST ? end : undefined;
}

/** Cuts where the content says, so that an insertion changes the chunks around it and no others. */
export async function* chunksOf(stream: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  function* cutHeld(): Generator<Buffer> {
    let bytes = Buffer.concat(held);
    for (let cut = firstCut(bytes); cut !== undefined; cut = firstCut(bytes)) {
      yield bytes.subarray(0, cut);
      bytes = bytes.subarray(cut);
    }
    [held, heldBytes] = [[bytes], bytes.length];
  }
  for await (const piece of stream) {
    held.push(piece);
    heldBytes += piece.length;
    if (heldBytes >= LARGEST) yield* cutHeld();
  }
  yield* cutHeld();
  if (heldBytes > 0) yield Buffer.concat(held);
}
