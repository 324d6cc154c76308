export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Numbers from 0 up to a bound, as bits. Listing or clearing a few of them does not go through the whole range. */
export class NumberSet {
  // A shift takes only the last five bits of its count, so the others need no masking.
  private readonly bits: Int32Array;
  /** A bit for each of `bits` that is not 0. */
  private readonly used: Int32Array;

  constructor(bound: number) {
    this.bits = new Int32Array((bound >>> 5) + 1);
    this.used = new Int32Array((bound >>> 10) + 1);
  }

  add(number: number): void {
    const { bits, used } = this;
    bits[number >>> 5] = (bits[number >>> 5] ?? 0) | (1 << number);
    used[number >>> 10] = (used[number >>> 10] ?? 0) | (1 << (number >>> 5));
  }

  has(number: number): boolean {
    return ((this.bits[number >>> 5] ?? 0) & (1 << number)) !== 0;
  }

  /** Takes all out, in rising order. */
  drain(take?: (number: number) => void): void {
    const { bits, used } = this;
    for (let group = 0; group < used.length; group++) {
      for (let words = used[group] ?? 0; words !== 0; words &= words - 1) {
        const word = group * 32 + lowestBit(words);
        for (let left = take ? (bits[word] ?? 0) : 0; left !== 0; left &= left - 1) take?.(word * 32 + lowestBit(left));
        bits[word] = 0;
      }
    }
    used.fill(0);
  }
}

/** How often a term is in each text of a segment. */
export class TextCounts {
  private readonly counts: Int32Array;
  private readonly texts: NumberSet;

  constructor(bound: number) {
    this.counts = new Int32Array(bound);
    this.texts = new NumberSet(bound);
  }

  add(text: number, count: number): void {
    this.counts[text] = (this.counts[text] ?? 0) + count;
    this.texts.add(text);
  }

  /** Takes all out, by rising text. */
  drain(take: (text: number, count: number) => void): void {
    this.texts.drain((text) => {
      take(text, this.counts[text] ?? 0);
      this.counts[text] = 0;
    });
  }
}
