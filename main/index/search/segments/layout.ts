/** Where the texts of a segment lie among its positions. They are kept as they are in memory, low byte first. */

/** Its place among a segment's leaves. */
export const LAYOUT_HEAD = -1;

const COLUMN_BITS = 2;

export interface Layout {
  /** For each text, its row within the segment, and in the low bits its column. */
  readonly owners: Int32Array;
  /** For each text, the position after it and its break. */
  readonly ends: Int32Array;
}

export function ownerOf(row: number, column: number): number {
  return (row << COLUMN_BITS) | column;
}

export function rowOf({ owners }: Layout, text: number): number {
  return (owners[text] ?? 0) >> COLUMN_BITS;
}

export function columnOf({ owners }: Layout, text: number): number {
  return (owners[text] ?? 0) & ((1 << COLUMN_BITS) - 1);
}

/** In all the texts of the row that this one is in. */
export function wordsInRow(layout: Layout, text: number): number {
  const { ends } = layout;
  const row = rowOf(layout, text);
  let first = text;
  let last = text;
  while (first > 0 && rowOf(layout, first - 1) === row) first--;
  while (last + 1 < ends.length && rowOf(layout, last + 1) === row) last++;
  return (ends[last] ?? 0) - (first > 0 ? (ends[first - 1] ?? 0) : 0) - (last + 1 - first);
}

export function packLayout({ owners, ends }: Layout): Buffer {
  return Buffer.concat([owners, ends].map((each) => new Uint8Array(each.buffer, each.byteOffset, each.byteLength)));
}

export function unpackLayout(packed: Buffer): Layout {
  const aligned = packed.byteOffset % 4 === 0 ? packed : new Uint8Array(packed);
  const texts = Math.floor(packed.length / 8);
  const half = (index: number): Int32Array =>
    new Int32Array(aligned.buffer, aligned.byteOffset + index * texts * 4, texts);
  return { owners: half(0), ends: half(1) };
}
