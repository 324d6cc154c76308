/** Where the texts of a segment lie among its positions. */

/** Its place among a segment's leaves. */
export const LAYOUT_HEAD = -1;

const TEXT_BYTES = 8;
const COLUMN_BITS = 2;

export class LayoutWriter {
  texts = 0;
  private readonly numbers: number[] = [];

  /** `end` is the position after the text and its break. Rows count from the segment's first. */
  add(row: number, column: number, end: number): void {
    this.numbers.push((row << COLUMN_BITS) | column, end);
    this.texts++;
  }

  pack(): Buffer {
    const packed = Buffer.alloc(this.texts * TEXT_BYTES);
    this.numbers.forEach((number, at) => void packed.writeInt32LE(number, at * 4));
    return packed;
  }
}

export class Layout {
  readonly texts: number;
  private readonly view: DataView;

  constructor(packed: Buffer) {
    this.texts = Math.floor(packed.length / TEXT_BYTES);
    this.view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  }

  rowOf(text: number): number {
    return this.view.getInt32(text * TEXT_BYTES, true) >> COLUMN_BITS;
  }

  columnOf(text: number): number {
    return this.view.getInt32(text * TEXT_BYTES, true) & ((1 << COLUMN_BITS) - 1);
  }

  endOf(text: number): number {
    return text < 0 ? 0 : this.view.getInt32(text * TEXT_BYTES + 4, true);
  }

  /** Of all the texts in the row that this one is in. */
  wordsInRow(text: number): number {
    const row = this.rowOf(text);
    let first = text;
    let last = text;
    while (first > 0 && this.rowOf(first - 1) === row) first--;
    while (last + 1 < this.texts && this.rowOf(last + 1) === row) last++;
    return this.endOf(last) - this.endOf(first - 1) - (last - first + 1);
  }
}
