import { type Database, sql } from '../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf } from '../blocks.ts';
import type { Entry } from './entries.ts';

/** The matching rows of one slot, as a range of all matching rows. */
interface Run {
  readonly block: number;
  readonly classes: string;
  readonly from: number;
  readonly to: number;
}

/** The events that match an expression. A common word is in most events, so entries are made only on demand. */
export class Matches {
  private readonly rows: readonly number[];
  private readonly runs = new Map<number, Run[]>();

  constructor(db: Database, expression: string) {
    const query = sql<string>(db, 'SELECT json_group_array(rowid) FROM search WHERE search MATCH ?');
    this.rows = JSON.parse(query.pluck().get(expression) ?? '[]');
    const starts: number[] = [];
    const slots: number[] = [];
    for (let at = 0, last = -1; at < this.rows.length; at++) {
      const slot = blockOf(this.rows[at] ?? 0);
      if (slot === last) continue;
      starts.push(at);
      slots.push(slot);
      last = slot;
    }
    const owners = sql<string>(
      db,
      `SELECT json_group_array(json_array(key, session, block, classes))
       FROM json_each(?) CROSS JOIN search_slots ON slot = value`,
    );
    const found: [number, number, number, string][] = JSON.parse(owners.pluck().get(JSON.stringify(slots)) ?? '[]');
    if (found.length < slots.length) throw new Error('The index lacks the slot of a search row');
    for (const [at, session, block, classes] of found) {
      const run = { block, classes, from: starts[at] ?? 0, to: starts[at + 1] ?? this.rows.length };
      if (!this.runs.get(session)?.push(run)) this.runs.set(session, [run]);
    }
  }

  get count(): number {
    return this.rows.length;
  }

  has(session: number): boolean {
    return this.runs.has(session);
  }

  *entriesOf(session: number): Generator<Entry> {
    for (const { block, classes, from, to } of this.runs.get(session) ?? []) {
      for (const row of this.rows.slice(from, to)) {
        const offset = row % BLOCK_EVENTS;
        yield { seq: block * BLOCK_EVENTS + offset, class: classes.charAt(offset), row };
      }
    }
  }
}
