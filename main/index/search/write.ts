import { type Database, sql } from '../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf } from '../blocks.ts';
import type { Columns } from './event-texts.ts';
import { CLASSES } from './schema.ts';

/** What the search table is to hold of an event from now on. */
export interface Change {
  readonly session: number;
  readonly seq: number;
  readonly class: string;
  /** Absent when the event is not to be found. */
  readonly columns?: Columns;
}

interface Slot {
  readonly slot: number;
  readonly classes: string[];
}

function openSlot(db: Database, session: number, block: number): Slot {
  const row = sql<{ slot: number; classes: string }>(
    db,
    `INSERT INTO search_slots (session, block, classes) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET classes = classes RETURNING slot, classes`,
  ).get(session, block, CLASSES.absent.repeat(BLOCK_EVENTS));
  if (!row) throw new Error('The index did not take a search slot');
  return { slot: row.slot, classes: [...row.classes] };
}

export function writeChanges(db: Database, changes: readonly Change[]): void {
  const slots = new Map<string, Slot>();
  const rows = changes.map(({ session, seq, class: next, columns }) => {
    const key = `${session} ${blockOf(seq)}`;
    const slot = slots.get(key) ?? openSlot(db, session, blockOf(seq));
    slots.set(key, slot);
    const [previous] = slot.classes.splice(seq % BLOCK_EVENTS, 1, next);
    return { id: slot.slot * BLOCK_EVENTS + (seq % BLOCK_EVENTS), exists: previous !== CLASSES.absent, columns };
  });
  for (const { slot, classes } of slots.values()) {
    sql(db, 'UPDATE search_slots SET classes = ? WHERE slot = ?').run(classes.join(''), slot);
  }
  // FTS5 starts a new segment whenever a row's number is lower than the one before.
  rows.sort((a, b) => a.id - b.id);
  for (const { id, exists } of rows) if (exists) sql(db, 'DELETE FROM search WHERE rowid = ?').run(BigInt(id));
  const insert = sql(db, 'INSERT INTO search (rowid, body, call, file) VALUES (?, ?, ?, ?)');
  for (const { id, columns } of rows) if (columns) insert.run(BigInt(id), ...columns);
}
