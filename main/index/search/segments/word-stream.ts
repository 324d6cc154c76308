import { LONGEST_WORD_BYTES } from './leaf-format.ts';
import { lowestBit } from './number-set.ts';
import { Vocabulary } from './vocabulary.ts';

/** Stands between two texts, so that no phrase runs from one into the next. */
export const BREAK = -1;

/** Room is made in pieces of this many words, since growing one array would copy and clear it again and again. */
const PIECE_WORDS = 65_536;
const WORKBENCH_BYTES = 256 * 1024;
const MOST_BYTES_PER_CHARACTER = 3;
const STRETCH_CHARACTERS = 65_536;
const SPACE = /[ \n]/g;

/** Bytes to a number of bits. As many zeros follow a text, which is also more than the vocabulary reads past a word. */
const STRIDE = 32;

/** For each pair of bytes, a bit for each that is part of a word. `spacedWords` has dealt with all that is not ASCII. */
function letterBits(): Uint8Array {
  const ofByte = Array.from({ length: 256 }, (_, byte) => Number(/[a-z\d\x80-\xff]/.test(String.fromCharCode(byte))));
  return new Uint8Array(256 * 256).map((_, pair) => (ofByte[pair & 255] ?? 0) | ((ofByte[pair >> 8] ?? 0) << 1));
}

/** Room for one text's bytes, and for the offsets at which its words begin and end. */
class Workbench {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly edges: Int32Array;
  readonly letterBits: Uint8Array;

  constructor(size: number, bits: Uint8Array) {
    this.letterBits = bits;
    this.bytes = Buffer.allocUnsafeSlow(size + STRIDE);
    this.view = new DataView(this.bytes.buffer);
    this.edges = new Int32Array(size + 2);
  }

  /** Returns the number of edges. They are found among bits, since a branch for each byte takes twice as long. */
  split(text: string): number {
    const { bytes, view, edges, letterBits } = this;
    const end = bytes.write(text.toLowerCase());
    for (let at = 0; at < STRIDE; at += 4) view.setInt32(end + at, 0);
    let count = 0;
    let before = 0;
    for (let at = 0; at <= end; at += STRIDE) {
      let letters = 0;
      for (let step = 0; step < STRIDE; step += 4) {
        const four = view.getInt32(at + step, true);
        letters |= ((letterBits[four & 0xffff] ?? 0) | ((letterBits[four >>> 16] ?? 0) << 2)) << step;
      }
      for (let changes = letters ^ ((letters << 1) | before); changes !== 0; changes &= changes - 1)
        edges[count++] = at + lowestBit(changes);
      before = letters >>> 31;
    }
    return count;
  }
}

let common: Workbench | undefined;

function workbenchFor(text: string): Workbench {
  common ??= new Workbench(WORKBENCH_BYTES, letterBits());
  return text.length * MOST_BYTES_PER_CHARACTER <= WORKBENCH_BYTES
    ? common
    : new Workbench(Buffer.byteLength(text), common.letterBits);
}

/** A long text goes through the workbench in stretches. Whole, it would take several times its size. */
function endOfStretch(text: string, from: number): number {
  if (text.length - from <= STRETCH_CHARACTERS) return text.length;
  SPACE.lastIndex = from + STRETCH_CHARACTERS;
  return SPACE.exec(text)?.index ?? text.length;
}

/** The words of many texts in a row, each as its number in the vocabulary. A word's place in it is its position. */
export class WordStream {
  readonly vocabulary = new Vocabulary();
  length = 0;
  private readonly full: Int32Array[] = [];
  private piece = new Int32Array();
  private used = 0;

  get pieces(): Int32Array[] {
    return [...this.full, this.piece.subarray(0, this.used)];
  }

  add(text: string): void {
    let from = 0;
    do {
      const to = endOfStretch(text, from);
      this.addWords(text.slice(from, to));
      from = to;
    } while (from < text.length);
    this.piece[this.used++] = BREAK;
    this.length++;
  }

  /** Leaves room for a break. */
  private addWords(text: string): void {
    const workbench = workbenchFor(text);
    const count = workbench.split(text);
    this.makeRoom(count / 2 + 1);
    const { view, edges } = workbench;
    const { piece, vocabulary } = this;
    let { used } = this;
    for (let at = 0; at < count; at += 2) {
      const from = edges[at] ?? 0;
      piece[used++] = vocabulary.numberOf(view, from, Math.min(edges[at + 1] ?? 0, from + LONGEST_WORD_BYTES));
    }
    this.length += used - this.used;
    this.used = used;
  }

  private makeRoom(words: number): void {
    if (this.used + words <= this.piece.length) return;
    this.full.push(this.piece.subarray(0, this.used));
    this.piece = new Int32Array(Math.max(words, PIECE_WORDS));
    this.used = 0;
  }
}
