import { type EventBody, isFailure } from '../../../shared/events.ts';
import { EVENT_TYPES, typeOf } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { packBlock, type StoredEvent } from '../block-format.ts';
import { BLOCK_EVENTS, blockOf, isLarge, packBody, previewOf, readBlock, wholeBody } from '../blocks.ts';
import { rowWriter } from './rows.ts';

/** Up to this many of a session's keys stay in memory between batches, which spares a query for each new one. */
export const REMEMBERED_KEYS = 200_000;

/** The events of one session that a batch adds or touches. Earlier ones are fetched from the index when needed. */
export class EventBuffer {
  count: number;
  /** The events that this batch adds or touches, by place, with the keys of those that it adds. */
  private readonly changed = new Map<number, string | undefined>();
  private readonly db: Database;
  /** The session's row, where an earlier batch wrote one. */
  private readonly session: number | undefined;
  private readonly seqs: Map<string, number>;
  private readonly blocks = new Map<number, StoredEvent[]>();

  constructor(db: Database, session: number | undefined, count: number, seqs = new Map<string, number>()) {
    this.db = db;
    this.session = session;
    this.count = count;
    this.seqs = seqs;
  }

  /** The buffer for the next batch, once this one is written. */
  next(session: number): EventBuffer {
    return new EventBuffer(this.db, session, this.count, this.count < REMEMBERED_KEYS ? this.seqs : undefined);
  }

  seqOf(key: string): number | undefined {
    const seq = this.seqs.get(key);
    if (seq !== undefined || this.seqs.size === this.count) return seq;
    const query = sql<{ seq: number }>(this.db, 'SELECT seq FROM events WHERE session = ? AND key = ?');
    return query.get(this.session, key)?.seq;
  }

  append(key: string, body: EventBody): StoredEvent {
    const seq = this.count++;
    const event = { body, records: [] };
    this.block(blockOf(seq))[seq % BLOCK_EVENTS] = event;
    this.seqs.set(key, seq);
    this.changed.set(seq, key);
    return event;
  }

  /** The event, to be changed in place. */
  change(seq: number): StoredEvent {
    if (!this.changed.has(seq)) this.changed.set(seq, undefined);
    return this.at(seq);
  }

  at(seq: number): StoredEvent {
    const event = this.block(blockOf(seq))[seq % BLOCK_EVENTS];
    if (!event) throw new Error(`The index lacks event ${seq}`);
    return event;
  }

  body(seq: number): EventBody {
    return this.session === undefined ? this.at(seq).body : wholeBody(this.db, this.session, seq, this.at(seq));
  }

  get changedSeqs(): number[] {
    return [...this.changed.keys()];
  }

  /** Compresses now, and returns the writes: the lock is held for those alone. */
  prepare(): (session: number, revision: number) => void {
    const large: [seq: number, packed: Buffer][] = [];
    for (const seq of this.changed.keys()) {
      const event = this.at(seq);
      if (event.shortened || !isLarge(event.body)) continue;
      large.push([seq, packBody(event.body)]);
      event.body = previewOf(event.body);
      event.shortened = true;
    }
    const numbers = new Set(this.changedSeqs.map(blockOf));
    const blocks = [...numbers].map((number) => [number, packBlock(this.block(number))] as const);
    const rows = Array.from(this.changed, ([seq, key]) => rowOf(seq, key ?? this.storedKey(seq), this.at(seq)));
    return (session, revision) => {
      for (const row of large) sql(this.db, 'REPLACE INTO large_events VALUES (?, ?, ?)').run(session, ...row);
      for (const row of blocks) sql(this.db, 'REPLACE INTO blocks VALUES (?, ?, ?)').run(session, ...row);
      writeRows(this.db, rows, { session, revision });
    };
  }

  private storedKey(seq: number): string | undefined {
    return sql<string>(this.db, 'SELECT key FROM events WHERE session = ? AND seq = ?').pluck().get(this.session, seq);
  }

  private block(number: number): StoredEvent[] {
    let block = this.blocks.get(number);
    if (!block) {
      block = this.session === undefined ? [] : readBlock(this.db, this.session, number);
      this.blocks.set(number, block);
    }
    return block;
  }
}

function countCopies(event: StoredEvent): number {
  return event.records.reduce((count, { role }) => count + Number(role === 'copy'), 1);
}

const writeRows = rowWriter(
  'events',
  'seq, key, kind, type, at, model, failed, copies, abandoned, copied',
  'session, revision',
);

function rowOf(seq: number, key: string | undefined, event: StoredEvent): unknown[] {
  const { body } = event;
  return [
    seq,
    key,
    body.kind,
    EVENT_TYPES.indexOf(typeOf(body)),
    body.at,
    'model' in body ? body.model : null,
    isFailure(body) ? 1 : 0,
    countCopies(event),
    event.abandoned ? 1 : 0,
    event.copied ? 1 : 0,
  ];
}
