import { END, MORE } from './leaf-format.ts';
import type { NumberSet, TextCounts } from './number-set.ts';

const SHORT_LIST_BYTES = 32;

export interface SoughtWord {
  readonly letters: Uint8Array;
  /** All words that begin so count. */
  readonly isPrefix: boolean;
  /** How many words of its phrase come before it. */
  readonly offset: number;
}

/** What the leaves of one segment say of a word. */
export interface Findings {
  /** Gets each position at which the word's phrase would begin. */
  readonly marks: NumberSet;
  /** If given, only these positions count. */
  readonly among?: NumberSet;
  /** If given, a common word is counted here, in place of the marks. */
  readonly counts?: TextCounts;
}

export class LeafReader {
  private readonly leaf: Buffer;
  private at = 0;

  constructor(leaf: Buffer) {
    this.leaf = leaf;
  }

  /** True if it found any. */
  find({ letters, isPrefix, offset }: SoughtWord, { marks, among, counts }: Findings): boolean {
    let hasFound = false;
    while (this.at < this.leaf.length) {
      const length = this.number();
      const fits = (isPrefix ? length >= letters.length : length === letters.length) && this.goesOnWith(letters);
      this.at += length;
      if (fits && counts && this.leaf[this.at] !== END) {
        this.count(counts);
        this.skipList();
        hasFound = true;
        continue;
      }
      this.skipList();
      if (fits) hasFound = this.mark(offset, marks, among) || hasFound;
      else this.skipList();
    }
    return hasFound;
  }

  private skipList(): void {
    const { leaf } = this;
    // Most lists end sooner than a search would begin.
    for (const near = this.at + SHORT_LIST_BYTES; this.at < near; ) if (!leaf[this.at++]) return;
    this.at = leaf.indexOf(END, this.at) + 1 || leaf.length;
  }

  private count(counts: TextCounts): void {
    let text = -1;
    for (let gap = this.number(); gap !== END; gap = this.number()) {
      text += gap;
      counts.add(text, this.number());
    }
  }

  private mark(offset: number, marks: NumberSet, among: NumberSet | undefined): boolean {
    let hasMarked = false;
    let position = -1 - offset;
    for (let gap = this.number(); gap !== END; gap = this.number()) {
      position += gap;
      if (position < 0 || (among && !among.has(position))) continue;
      marks.add(position);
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
