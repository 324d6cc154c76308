/** Segments are merged, and rid of what no longer stands, by indexing their events again from the blocks. */
import { groupBy } from '../../../../shared/group-by.ts';
import type { Database } from '../../../stores/sqlite.ts';
import { BLOCK_EVENTS } from '../../blocks.ts';
import { bodyReader } from '../bodies.ts';
import { columnsOf } from '../event-texts.ts';
import { CLASSES } from '../schema.ts';
import { type NewSegment, SegmentBuilder } from './builder.ts';
import { type SegmentRow, type SlotRow, slotsOf, standingShare } from './segment-rows.ts';

/** An event counts as this many characters, for its rows. */
export const EVENT_CHARACTERS = 200;
/** So that a merge takes no more time or memory than a slice. */
const MOST_WEIGHT = 12_000_000;
const FEWEST_MERGED = 8;

function weightOf(segment: SegmentRow): number {
  return standingShare(segment, segment.characters + segment.events * EVENT_CHARACTERS);
}

/**
 * The segments that are to become one, if any are. None may outweigh the others together, so each word lands in a
 * segment at least twice the size of its last, and is indexed again only a few times.
 */
export function dueSegments(segments: readonly SegmentRow[]): SegmentRow[] {
  const lightestFirst = segments.toSorted((a, b) => weightOf(a) - weightOf(b));
  let count = 0;
  let sum = 0;
  for (const [at, segment] of lightestFirst.entries()) {
    const weight = weightOf(segment);
    if (sum + weight > MOST_WEIGHT) break;
    if (weight <= sum && at + 1 >= FEWEST_MERGED) count = at + 1;
    sum += weight;
  }
  if (count > 0) return lightestFirst.slice(0, count);
  return lightestFirst.filter(({ standing, events }) => standing < events / 2).slice(0, 1);
}

function standingEvents({ session, block, classes }: SlotRow): { session: number; seq: number; eventClass: string }[] {
  const all = Array.from(classes, (eventClass, at) => ({ session, seq: block * BLOCK_EVENTS + at, eventClass }));
  return all.filter(({ eventClass }) => eventClass !== CLASSES.absent);
}

/** A segment of all that stands in these. Once it is added, they go. */
export function merged(db: Database, segments: readonly SegmentRow[]): NewSegment {
  const events = segments.flatMap((segment) => slotsOf(db, segment)).flatMap(standingEvents);
  const builder = new SegmentBuilder();
  for (const [session, own] of groupBy(events, (event) => event.session)) {
    const bodyAt = bodyReader(db, session, 'most');
    for (const { seq, eventClass } of own.sort((a, b) => a.seq - b.seq)) {
      const { body, isLarge } = bodyAt(seq);
      builder.add(session, seq, eventClass, columnsOf(body, isLarge));
    }
  }
  return builder.finish();
}
