import { type Database, sql } from '../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf } from '../blocks.ts';
import { damagedIndex } from '../damage.ts';
import { type Entry, isConversation } from './entries.ts';
import type { Rows } from './row-sets.ts';

/** The matching rows of one slot, as a range of all matching rows. */
interface Run {
  readonly block: number;
  readonly classes: string;
  readonly from: number;
  readonly to: number;
}

/** The events of some rows of the search index. A common word is in most events, so entries are made only on demand. */
export class Matches {
  private readonly rows: Rows;
  private readonly runs = new Map<number, Run[]>();

  constructor(db: Database, rows: Rows) {
    this.rows = rows;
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
    if (found.length < slots.length) throw damagedIndex('a word belongs to no event');
    for (const [at, session, block, classes] of found) {
      const run = { block, classes, from: starts[at] ?? 0, to: starts[at + 1] ?? this.rows.length };
      if (!this.runs.get(session)?.push(run)) this.runs.set(session, [run]);
    }
    // An event that has changed lies in a later slot than its neighbours.
    for (const runs of this.runs.values()) runs.sort((a, b) => a.block - b.block);
  }

  has(session: number): boolean {
    return this.runs.has(session);
  }

  entriesOf(session: number): Entry[] {
    const entries: Entry[] = [];
    for (const run of this.runs.get(session) ?? []) {
      for (let at = run.from; at < run.to; at++) entries.push(this.entryAt(run, at));
    }
    return entries.sort((a, b) => a.seq - b.seq);
  }

  /** The first entry of the conversation, or else the first of any kind. */
  leadingOf(session: number): Entry | undefined {
    let said: Entry | undefined;
    let first: Entry | undefined;
    for (const run of this.runs.get(session) ?? []) {
      if (said && run.block > blockOf(said.seq)) break;
      for (let at = run.from; at < run.to; at++) {
        const entry = this.entryAt(run, at);
        if (!first || entry.seq < first.seq) first = entry;
        if (!isConversation(entry)) continue;
        if (!said || entry.seq < said.seq) said = entry;
        break;
      }
    }
    return said ?? first;
  }

  private entryAt({ block, classes }: Run, at: number): Entry {
    const row = this.rows[at] ?? 0;
    const offset = row % BLOCK_EVENTS;
    return { seq: block * BLOCK_EVENTS + offset, class: classes.charAt(offset), row };
  }
}
