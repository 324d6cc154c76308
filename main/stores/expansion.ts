const MEBIBYTE = 1024 * 1024;
/** Transcripts shrink 4 to 50 times. Output past both of these is refused. */
const EXPANSION = { ratio: 1000, freeBytes: 256 * MEBIBYTE };

export function expansionLimit(compressedBytes: number): number {
  return Math.max(EXPANSION.freeBytes, compressedBytes * EXPANSION.ratio);
}

/** Passes decompressed chunks on until they are out of all proportion to their source. */
export async function* withinExpansionLimit(
  chunks: AsyncIterable<Buffer>,
  compressedBytes: number,
  report: (message: string) => void,
): AsyncGenerator<Buffer> {
  const limit = expansionLimit(compressedBytes);
  let produced = 0;
  for await (const chunk of chunks) {
    produced += chunk.length;
    if (produced > limit) {
      report(`Expands to more than ${Math.round(limit / MEBIBYTE)} MB, ${EXPANSION.ratio} times its size or more`);
      return;
    }
    yield chunk;
  }
}
