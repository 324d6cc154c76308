/**
 * A leaf holds words that are neighbours by their heads. Each is its length, its bytes, and two lists that end in a zero
 * byte, which no other number holds. Numbers take seven bits to a byte, low bits first.
 *
 * 1. Only for a common word: each text that has it, as the gap from the last such text, and how often it has it.
 * 2. The gaps from each of its positions to the next.
 */
export const MORE = 0x80;
const MOST_NUMBER_BYTES = 5;
export const END = 0;
const HEAD_BYTES = 4;
/** A word is indexed up to here, which is further than a query can reach. */
export const LONGEST_WORD_BYTES = 32_768;
/** A word is common if it is there as often as there are texts, and this often at least. */
const FEWEST_USES = 64;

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
  private readonly textEnds: Int32Array;
  private bytes = Buffer.alloc(0);

  constructor(letters: Uint8Array, positions: Int32Array, textEnds: Int32Array) {
    this.textEnds = textEnds;
    this.letters = letters;
    this.positions = positions;
  }

  add(firstLetter: number, letterEnd: number, firstPosition: number, positionEnd: number): void {
    const uses = positionEnd - firstPosition;
    const texts = this.textEnds.length;
    const isCommon = uses >= Math.max(FEWEST_USES, texts);
    const most = this.size + letterEnd - firstLetter + (uses + (isCommon ? texts * 2 : 0) + 3) * MOST_NUMBER_BYTES;
    if (most > this.bytes.length) this.bytes = Buffer.concat([this.bytes], Math.max(most, this.bytes.length * 2));
    const { bytes, letters, positions } = this;
    let at = writeNumber(bytes, this.size, letterEnd - firstLetter);
    for (let letter = firstLetter; letter < letterEnd; letter++) bytes[at++] = letters[letter] ?? 0;
    if (isCommon) at = this.writeCounts(at, firstPosition, positionEnd);
    bytes[at++] = END;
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

  private writeCounts(offset: number, firstPosition: number, positionEnd: number): number {
    const { bytes, positions, textEnds } = this;
    let at = offset;
    let previous = -1;
    for (let text = 0, index = firstPosition; index < positionEnd; text++) {
      const first = index;
      const end = textEnds[text] ?? 0;
      while (index < positionEnd && (positions[index] ?? 0) < end) index++;
      if (index === first) continue;
      at = writeNumber(bytes, writeNumber(bytes, at, text - previous), index - first);
      previous = text;
    }
    return at;
  }
}
