import type { Term } from '../../../../shared/search/query.ts';
import { type Database, sql } from '../../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf } from '../../blocks.ts';
import { damagedIndex } from '../../damage.ts';
import { CLASSES } from '../schema.ts';
import { LAYOUT_HEAD, Layout } from './layout.ts';
import { headOf, LeafReader } from './leaf-format.ts';
import { type SegmentRow, slotsOf } from './segment-rows.ts';

/** The events that have a term, by rising row. */
export interface Occurrences {
  readonly rows: number[];
  /** How often each has it, with each column at its weight. */
  readonly counts: number[];
  /** How many words each has in all. */
  readonly lengths: number[];
}

const LEAVES = `SELECT packed FROM search_leaves WHERE segment = :segment AND last_head >= :from AND last_head <= ifnull(
  (SELECT min(last_head) FROM search_leaves WHERE segment = :segment AND last_head >= :to), :to)`;

/** `weights` are by column. What stands only in a column of no weight is not found. */
export function lookUp(
  db: Database,
  segments: readonly SegmentRow[],
  term: Term,
  weights: readonly number[],
): Occurrences {
  const found: Occurrences = { rows: [], counts: [], lengths: [] };
  for (const segment of segments) {
    const marks = endsOf(db, segment, term);
    if (!marks) continue;
    const layout = layoutOf(db, segment);
    const counts = countsByText(marks, layout);
    const stands = standingTest(db, segment);
    for (let text = 0; text < layout.texts; text++) {
      const count = (counts[text] ?? 0) && (counts[text] ?? 0) * (weights[layout.columnOf(text)] ?? 0);
      if (count === 0) continue;
      const row = segment.firstSlot * BLOCK_EVENTS + layout.rowOf(text);
      const last = found.rows.length - 1;
      if (last >= 0 && found.rows[last] === row) found.counts[last] = (found.counts[last] ?? 0) + count;
      else if (!stands || stands(row)) {
        found.rows.push(row);
        found.counts.push(count);
        found.lengths.push(layout.wordsInRow(text));
      }
    }
  }
  return found;
}

/** A bit for each position at which the term ends. Undefined where there is none. */
function endsOf(db: Database, segment: SegmentRow, term: Term): Int32Array | undefined {
  let ends: Int32Array | undefined;
  for (const [at, word] of term.words.entries()) {
    const letters = Buffer.from(word);
    const isPrefix = term.isPrefix && at === term.words.length - 1;
    const [from, to] = [0, isPrefix ? 0xff : 0].map((filler) => headOf(letters, 0, letters.length, filler));
    const marks = new Int32Array((segment.positions >>> 5) + 1);
    let hasAny = false;
    for (const leaf of sql<Buffer>(db, LEAVES).pluck().all({ segment: segment.firstSlot, from, to }))
      hasAny = new LeafReader(leaf).mark({ letters, isPrefix }, marks, ends) || hasAny;
    if (!hasAny) return undefined;
    ends = marks;
  }
  return ends;
}

function layoutOf(db: Database, { firstSlot }: SegmentRow): Layout {
  const query = sql<Buffer>(db, 'SELECT packed FROM search_leaves WHERE segment = ? AND last_head = ?');
  const packed = query.pluck().get(firstSlot, LAYOUT_HEAD);
  if (!packed) throw damagedIndex('a segment of its words has no layout');
  return new Layout(packed);
}

function countsByText(marks: Int32Array, layout: Layout): Int32Array {
  const counts = new Int32Array(layout.texts);
  let text = -1;
  let end = 0;
  for (let at = 0; at < marks.length; at++) {
    for (let bits = marks[at] ?? 0; bits !== 0; bits &= bits - 1) {
      const position = at * 32 + 31 - Math.clz32(bits & -bits);
      while (position >= end) {
        if (++text === layout.texts) throw damagedIndex('a word lies outside its segment');
        end = layout.endOf(text);
      }
      counts[text] = (counts[text] ?? 0) + 1;
    }
  }
  return counts;
}

/** Undefined where all its rows stand. */
function standingTest(db: Database, segment: SegmentRow): ((row: number) => boolean) | undefined {
  if (segment.standing === segment.events) return undefined;
  const classes = new Map(slotsOf(db, segment).map((row) => [row.slot, row.classes]));
  return (row) => (classes.get(blockOf(row))?.charAt(row % BLOCK_EVENTS) ?? CLASSES.absent) !== CLASSES.absent;
}
