/**
 * A leaf holds words that are neighbours by their heads. Each is its length, its bytes, the gaps from one of its
 * positions to the next, and a zero byte, which no gap has. Numbers take seven bits to a byte, low bits first.
 */
const MORE = 0x80;
const MOST_NUMBER_BYTES = 5;
const END = 0;
const HEAD_BYTES = 4;

/** The first bytes of a word as a number. `filler` stands for those that it lacks. */
export function headOf(letters: Uint8Array, from: number, to: number, filler = 0): number {
  let head = 0;
  for (let at = from; at < from + HEAD_BYTES; at++) head = (head << 8) | (at < to ? (letters[at] ?? 0) : filler);
  return head >>> 0;
}

/** Returns the offset after it. */
function writeNumber(bytes: Uint8Array, offset: number, value: number): number {
  let at = offset;
  let rest = value;
  for (; rest >= MORE; rest >>>= 7) bytes[at++] = rest | MORE;
  bytes[at] = rest;
  return at + 1;
}

/** Packs words, given as stretches of `letters` and of `positions`. */
export class LeafWriter {
  size = 0;
  private readonly letters: Uint8Array;
  private readonly positions: Int32Array;
  private bytes = Buffer.alloc(0);

  constructor(letters: Uint8Array, positions: Int32Array) {
    this.letters = letters;
    this.positions = positions;
  }

  add(firstLetter: number, letterEnd: number, firstPosition: number, positionEnd: number): void {
    const most = this.size + letterEnd - firstLetter + (positionEnd - firstPosition + 2) * MOST_NUMBER_BYTES;
    if (most > this.bytes.length) this.bytes = Buffer.concat([this.bytes], Math.max(most, this.bytes.length * 2));
    const { bytes, letters, positions } = this;
    let at = writeNumber(bytes, this.size, letterEnd - firstLetter);
    for (let letter = firstLetter; letter < letterEnd; letter++) bytes[at++] = letters[letter] ?? 0;
    let previous = -1;
    for (let index = firstPosition; index < positionEnd; index++) {
      const position = positions[index] ?? 0;
      at = writeNumber(bytes, at, position - previous);
      previous = position;
    }
    bytes[at] = END;
    this.size = at + 1;
  }

  /** The leaf so far. The next begins empty. */
  take(): Buffer {
    const leaf = Buffer.from(this.bytes.subarray(0, this.size));
    this.size = 0;
    return leaf;
  }
}

export interface SoughtWord {
  readonly letters: Uint8Array;
  /** All words that begin so count. */
  readonly isPrefix: boolean;
}

export class LeafReader {
  private readonly leaf: Uint8Array;
  private at = 0;

  constructor(leaf: Uint8Array) {
    this.leaf = leaf;
  }

  /** Sets a bit in `marks` for each position of the word: with `after`, only for one whose predecessor has a bit there. */
  mark({ letters, isPrefix }: SoughtWord, marks: Int32Array, after: Int32Array | undefined): boolean {
    const { leaf } = this;
    let hasMarked = false;
    while (this.at < leaf.length) {
      const length = this.number();
      const fits = (isPrefix ? length >= letters.length : length === letters.length) && this.goesOnWith(letters);
      this.at += length;
      if (fits) hasMarked = this.markPositions(marks, after) || hasMarked;
      else this.at = leaf.indexOf(END, this.at) + 1 || leaf.length;
    }
    return hasMarked;
  }

  private markPositions(marks: Int32Array, after: Int32Array | undefined): boolean {
    let hasMarked = false;
    let position = -1;
    for (let gap = this.number(); gap !== END; gap = this.number()) {
      position += gap;
      // A shift takes only the last five bits of its count.
      if (after && ((after[(position - 1) >>> 5] ?? 0) & (1 << (position - 1))) === 0) continue;
      marks[position >>> 5] = (marks[position >>> 5] ?? 0) | (1 << position);
      hasMarked = true;
    }
    return hasMarked;
  }

  private goesOnWith(letters: Uint8Array): boolean {
    for (let at = 0; at < letters.length; at++) if (this.leaf[this.at + at] !== letters[at]) return false;
    return true;
  }

  private number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.leaf[this.at++] ?? END;
      value |= (byte & ~MORE) << shift;
      // Never negative, so that even a damaged leaf is read to an end.
      if (byte < MORE) return value & 0x7fff_ffff;
    }
  }
}
