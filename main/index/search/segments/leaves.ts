import { headOf, LeafWriter } from './leaf-format.ts';
import type { Vocabulary } from './vocabulary.ts';
import { BREAK, type WordStream } from './word-stream.ts';

/** Looking a word up reads one leaf of each segment. */
const LEAF_BYTES = 16 * 1024;

/** Words with one head are never parted, so a leaf is found by the head of its last. */
export type Leaf = readonly [lastHead: number, packed: Buffer];

/** Turns the words by position into the positions by word. */
export function leavesOf({ pieces, vocabulary }: WordStream, textEnds: Int32Array): Leaf[] {
  const { letters, starts } = vocabulary;
  const { positions, bounds } = byWord(pieces, vocabulary.size);
  const order = byHead(vocabulary);
  const writer = new LeafWriter(letters, positions, textEnds);
  const leaves: Leaf[] = [];
  let lastHead = 0;
  for (let rank = 0; rank < order.length; rank += 2) {
    const word = order[rank] ?? 0;
    const head = order[rank + 1] ?? 0;
    const from = bounds[word] ?? 0;
    const to = bounds[word + 1] ?? 0;
    const firstLetter = starts[word] ?? 0;
    const letterEnd = starts[word + 1] ?? 0;
    // A position takes a byte at the least.
    const isFull = writer.size + letterEnd - firstLetter + to - from > LEAF_BYTES;
    if (isFull && rank > 0 && head !== lastHead) leaves.push([lastHead, writer.take()]);
    writer.add(firstLetter, letterEnd, from, to);
    lastHead = head;
  }
  if (order.length > 0) leaves.push([lastHead, writer.take()]);
  return leaves;
}

/** The positions of word `n` run from `bounds[n]` to `bounds[n + 1]`. */
function byWord(pieces: readonly Int32Array[], count: number): { positions: Int32Array; bounds: Int32Array } {
  // Word `n` is counted two places on, summed to its start one place on, and there moves to its end as it is filled.
  const bounds = new Int32Array(count + 2);
  for (const words of pieces) countWords(words, bounds);
  for (let at = 1; at < bounds.length; at++) bounds[at] = (bounds[at] ?? 0) + (bounds[at - 1] ?? 0);
  const positions = new Int32Array(bounds[count + 1] ?? 0);
  let first = 0;
  for (const words of pieces) {
    placeWords(words, first, bounds, positions);
    first += words.length;
  }
  return { positions, bounds };
}

function countWords(words: Int32Array, bounds: Int32Array): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? BREAK;
    if (word !== BREAK) bounds[word + 2] = (bounds[word + 2] ?? 0) + 1;
  }
}

function placeWords(words: Int32Array, first: number, bounds: Int32Array, positions: Int32Array): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? BREAK;
    if (word === BREAK) continue;
    const place = bounds[word + 1] ?? 0;
    positions[place] = first + at;
    bounds[word + 1] = place + 1;
  }
}

/** Each word's number and then its head. Sorting the two as one number needs no call for each comparison. */
function byHead({ letters, starts, size }: Vocabulary): Uint32Array {
  const keys = new BigUint64Array(size);
  // Every system that we run on puts the low half first.
  const halves = new Uint32Array(keys.buffer);
  for (let word = 0; word < size; word++) {
    halves[word * 2] = word;
    halves[word * 2 + 1] = headOf(letters, starts[word] ?? 0, starts[word + 1] ?? 0);
  }
  keys.sort();
  return halves;
}
