import type { Term } from '../../../../shared/search/query.ts';
import { type Database, sql } from '../../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf } from '../../blocks.ts';
import { damagedIndex, unsealed } from '../../damage.ts';
import { joined } from '../row-sets.ts';
import { CLASSES } from '../schema.ts';
import { columnOf, type Layout, rowOf, wordsInRow } from './layout.ts';
import { layoutReader } from './layout-cache.ts';
import { headOf } from './leaf-format.ts';
import { LeafReader, type SoughtWord } from './leaf-reader.ts';
import { NumberSet, TextCounts } from './number-set.ts';
import { type SegmentRow, slotsOf } from './segment-rows.ts';

/** The events that have a term, by rising row. */
export interface Occurrences {
  readonly rows: Float64Array;
  /** How often each has it, with each column at its weight. */
  readonly counts: Float64Array;
  /** How many words each has in all. */
  readonly lengths: Float64Array;
}

const LEAVES = `SELECT packed FROM search_leaves WHERE segment = :segment AND last_head >= :from AND last_head <= ifnull(
  (SELECT min(last_head) FROM search_leaves WHERE segment = :segment AND last_head >= :to), :to)`;

/** Finds terms in one segment after another, in the same few arrays. */
export class Finder {
  private readonly db: Database;
  private readonly segments: readonly SegmentRow[];
  private readonly layoutOf: (segment: SegmentRow) => Layout;
  /** Positions. A phrase's words take the two in turn. */
  private readonly marks: readonly [NumberSet, NumberSet];
  private readonly counts: TextCounts;
  /** What one segment adds. */
  private readonly gathered: Occurrences;

  constructor(db: Database, segments: readonly SegmentRow[]) {
    const most = (size: (segment: SegmentRow) => number): number =>
      segments.reduce((largest, segment) => Math.max(largest, size(segment)), 0);
    const bound = most(({ positions }) => positions);
    this.db = db;
    this.segments = segments;
    this.layoutOf = layoutReader(db, segments);
    this.marks = [new NumberSet(bound), new NumberSet(bound)];
    this.counts = new TextCounts(most(({ texts }) => texts));
    this.gathered = occurrences(() => new Float64Array(most(({ events }) => events)));
  }

  /** `weights` are by column. What stands only in a column of no weight is not found. */
  find(term: Term, weights: readonly number[]): Occurrences {
    const parts: Occurrences[] = [];
    for (const segment of this.segments) {
      const marks = this.readLeaves(segment, term);
      if (!marks) continue;
      const layout = this.layoutOf(segment);
      countMarks(marks, layout.ends, this.counts);
      const size = this.gather(segment, layout, weights);
      parts.push(occurrences((name) => this.gathered[name].slice(0, size)));
    }
    return occurrences((name) => joined(parts.map((part) => part[name])));
  }

  /** Marks where the term begins, or counts it at once. Undefined where the segment lacks it. */
  private readLeaves(segment: SegmentRow, { words, isPrefix }: Term): NumberSet | undefined {
    const lookups = words.map((word, offset) => {
      const sought = { letters: Buffer.from(word), isPrefix: isPrefix && offset === words.length - 1, offset };
      const leaves = this.leavesWith(segment, sought);
      return { sought, leaves, bytes: leaves.reduce((sum, { length }) => sum + length, 0) };
    });
    let among: NumberSet | undefined;
    // The rarest first, which spares the rest in most segments.
    for (const [at, { sought, leaves }] of lookups.sort((a, b) => a.bytes - b.bytes).entries()) {
      const marks = this.marks[at % 2 === 0 ? 0 : 1];
      const findings = { marks, among, counts: words.length === 1 ? this.counts : undefined };
      const isFound = leaves.map((leaf) => new LeafReader(leaf).find(sought, findings)).includes(true);
      among?.drain();
      if (!isFound) return undefined;
      among = marks;
    }
    return among;
  }

  private leavesWith({ firstSlot }: SegmentRow, { letters, isPrefix }: SoughtWord): Buffer[] {
    const [from, to] = [0, isPrefix ? 0xff : 0].map((filler) => headOf(letters, 0, letters.length, filler));
    return sql<Buffer>(this.db, LEAVES).pluck().all({ segment: firstSlot, from, to }).map(unsealed);
  }

  /** Sums the texts of each event that still stands. Returns how many have the term. */
  private gather(segment: SegmentRow, layout: Layout, weights: readonly number[]): number {
    const { rows, counts, lengths } = this.gathered;
    const classes = segment.standing < segment.events ? classesIn(this.db, segment) : undefined;
    const firstRow = segment.firstSlot * BLOCK_EVENTS;
    let size = 0;
    this.counts.drain((text, count) => {
      const row = firstRow + rowOf(layout, text);
      const weighted = count * (weights[columnOf(layout, text)] ?? 0);
      if (weighted === 0 || (classes && !stands(classes, row))) return;
      if (size > 0 && rows[size - 1] === row) counts[size - 1] = (counts[size - 1] ?? 0) + weighted;
      else {
        rows[size] = row;
        counts[size] = weighted;
        lengths[size++] = wordsInRow(layout, text);
      }
    });
    return size;
  }
}

function occurrences(make: (name: keyof Occurrences) => Float64Array): Occurrences {
  return { rows: make('rows'), counts: make('counts'), lengths: make('lengths') };
}

function countMarks(marks: NumberSet, ends: Int32Array, counts: TextCounts): void {
  let text = 0;
  marks.drain((position) => {
    let next = text;
    while (next < ends.length && position >= (ends[next] ?? 0)) next++;
    if (next === ends.length) throw damagedIndex('a word lies outside its segment');
    text = next;
    counts.add(text, 1);
  });
}

function classesIn(db: Database, segment: SegmentRow): Map<number, string> {
  return new Map(slotsOf(db, segment).map(({ slot, classes }) => [slot, classes]));
}

function stands(classes: ReadonlyMap<number, string>, row: number): boolean {
  return (classes.get(blockOf(row))?.charAt(row % BLOCK_EVENTS) ?? CLASSES.absent) !== CLASSES.absent;
}
