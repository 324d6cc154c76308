import { type Database, sql } from '../../../stores/sqlite.ts';
import { sealed } from '../../damage.ts';
import { CLASSES } from '../schema.ts';
import type { NewSegment, NewSlot } from './builder.ts';

export interface SegmentRow {
  readonly firstSlot: number;
  readonly slots: number;
  readonly events: number;
  readonly standing: number;
  readonly characters: number;
  readonly texts: number;
  readonly positions: number;
}

export interface SlotRow {
  readonly slot: number;
  readonly session: number;
  readonly block: number;
  readonly classes: string;
}

/** In the order of their rows. */
export function listSegments(db: Database): SegmentRow[] {
  const columns = 'first_slot AS firstSlot, slots, events, standing, characters, texts, positions';
  return sql<SegmentRow>(db, `SELECT ${columns} FROM search_segments ORDER BY first_slot`).all();
}

/** The part of one of its sizes that still stands, as if its events were all alike. */
export function standingShare({ standing, events }: SegmentRow, size: number): number {
  return (size * standing) / events;
}

/** Those that are left. */
export function slotsOf(db: Database, { firstSlot, slots }: SegmentRow): SlotRow[] {
  const query = 'SELECT slot, session, block, classes FROM search_slots WHERE slot >= ? AND slot < ?';
  return sql<SlotRow>(db, query).all(firstSlot, firstSlot + slots);
}

/** Its events take the place of what earlier segments hold of them. A segment goes with the last of its events. */
export function addSegment(db: Database, { slots, characters, texts, positions, leaves }: NewSegment): void {
  for (const slot of slots) supersede(db, slot);
  const counts = slots.map(({ classes }) => classes.filter((each) => each && each !== CLASSES.absent).length);
  const events = counts.reduce((sum, count) => sum + count, 0);
  if (events === 0) return;
  const first = freeSlot(db);
  sql(db, 'INSERT INTO search_segments VALUES (?, ?, ?, ?, ?, ?, ?)').run(
    first,
    slots.length,
    events,
    events,
    characters,
    texts,
    positions,
  );
  for (const [at, { session, block, classes }] of slots.entries()) {
    const letters = classes.map((each) => each ?? CLASSES.absent).join('');
    if (counts[at])
      sql(db, 'INSERT INTO search_slots VALUES (?, ?, ?, ?, ?)').run(first + at, first, session, block, letters);
  }
  for (const [lastHead, packed] of leaves)
    sql(db, 'INSERT INTO search_leaves VALUES (?, ?, ?)').run(first, lastHead, sealed(packed));
}

/** Leaves no word of an event that has changed or gone. What stood beside such words is left to the search stage again. */
export function purgeWords(db: Database): void {
  const tainted = 'FROM search_slots WHERE segment IN (SELECT first_slot FROM search_segments WHERE standing < events)';
  sql(db, `UPDATE sessions SET searched_revision = 0, search_seq = 0 WHERE n IN (SELECT session ${tainted})`).run();
  sql(db, `DELETE ${tainted}`).run();
}

/** After all that are in use, and after the first of any segment that has gone. */
function freeSlot(db: Database): number {
  const query = `SELECT max(seq + 1, ifnull((SELECT first_slot + slots FROM search_segments ORDER BY first_slot DESC LIMIT 1), 0))
    FROM main.sqlite_sequence WHERE name = 'search_segments'`;
  return sql<number>(db, query).pluck().get() ?? 0;
}

function supersede(db: Database, { session, block, classes }: NewSlot): void {
  const earlier = sql<SlotRow>(db, 'SELECT * FROM search_slots WHERE session = ? AND block = ?');
  for (const row of earlier.all(session, block)) {
    const left = Array.from(row.classes, (each, at) => (classes[at] ? CLASSES.absent : each)).join('');
    if (left !== row.classes) sql(db, 'UPDATE search_slots SET classes = ? WHERE slot = ?').run(left, row.slot);
  }
}
