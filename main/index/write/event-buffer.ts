import { type EventBody, isFailure } from '../../../shared/events.ts';
import { EVENT_TYPES, typeOf } from '../../../shared/timeline.ts';
import { storable } from '../../harnesses/decoder.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { packBlock, packBody, type StoredEvent, unpackBlock, unpackBody } from '../block-format.ts';
import { BLOCK_EVENTS, blockOf, isLarge, previewOf, readBlock, wholeBody } from '../blocks.ts';
import { sealed, unsealed } from '../damage.ts';
import { gistOf } from './gist.ts';
import { rowWriter } from './rows.ts';

/** Up to this many of a session's keys stay in memory between batches, which spares a query for each new one. */
export const REMEMBERED_KEYS = 200_000;

/**
 * A block is packed once it is this far from the end, where few events change any more. Its texts are then still in the
 * processor's cache, and die young.
 */
const OPEN_BLOCKS = 2;

interface OpenBlock {
  readonly events: StoredEvent[];
  /** For each that was added since it was opened, its key. Null for one that was only touched. */
  readonly changed: (string | null | undefined)[];
}

type Row = [seq: number, key: string | undefined, ...rest: unknown[]];

/** The events of one session that a batch adds or touches. Earlier ones are fetched from the index when needed. */
export class EventBuffer {
  count: number;
  private readonly db: Database;
  /** The session's row, where an earlier batch wrote one. */
  private readonly session: number | undefined;
  private readonly seqs: Map<string, number>;
  private readonly open = new Map<number, OpenBlock>();
  // What is ready to be written: blocks by number, the others by the event's place.
  private readonly packed = new Map<number, Buffer>();
  private readonly large = new Map<number, Buffer>();
  private readonly rows = new Map<number, Row>();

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

  seqOf(stated: string): number | undefined {
    const key = storable(stated);
    const seq = this.seqs.get(key);
    if (seq !== undefined || this.seqs.size === this.count) return seq;
    const query = sql<{ seq: number }>(this.db, 'SELECT seq FROM events WHERE session = ? AND key = ?');
    return query.get(this.session, key)?.seq;
  }

  append(stated: string, body: EventBody): StoredEvent {
    const key = storable(stated);
    const seq = this.count++;
    if (seq % BLOCK_EVENTS === 0) this.close(blockOf(seq) - OPEN_BLOCKS);
    // With every field from the start, as an unpacked one has: each further shape has the writers compiled anew.
    const event = {
      body,
      shortened: undefined,
      copied: undefined,
      abandoned: undefined,
      images: undefined,
      records: [],
    };
    const { events, changed } = this.block(seq);
    events[seq % BLOCK_EVENTS] = event;
    changed[seq % BLOCK_EVENTS] = key;
    this.seqs.set(key, seq);
    return event;
  }

  /** The event, to be changed in place before the next is appended. */
  change(seq: number): StoredEvent {
    this.block(seq).changed[seq % BLOCK_EVENTS] ??= null;
    return this.at(seq);
  }

  at(seq: number): StoredEvent {
    const event = this.block(seq).events[seq % BLOCK_EVENTS];
    if (!event) throw new Error(`The index lacks event ${seq}`);
    return event;
  }

  body(seq: number): EventBody {
    const event = this.at(seq);
    const unwritten = event.shortened && this.large.get(seq);
    if (unwritten) return unpackBody(unsealed(unwritten));
    return this.session === undefined ? event.body : wholeBody(this.db, this.session, seq, event);
  }

  /** Compresses what is left, so that the lock is held for the writes alone. Returns the places that have changed. */
  prepare(): number[] {
    for (const number of this.open.keys()) this.close(number);
    return [...this.rows.keys()];
  }

  write(session: number, revision: number): void {
    for (const row of this.large) sql(this.db, 'REPLACE INTO large_events VALUES (?, ?, ?)').run(session, ...row);
    for (const row of this.packed) sql(this.db, 'REPLACE INTO blocks VALUES (?, ?, ?)').run(session, ...row);
    writeRows(this.db, [...this.rows.values()], { session, revision });
  }

  private close(number: number): void {
    const block = this.open.get(number);
    if (!block) return;
    for (const [index, key] of block.changed.entries()) {
      if (key === undefined) continue;
      const seq = number * BLOCK_EVENTS + index;
      const event = this.at(seq);
      this.rows.set(seq, rowOf(seq, key ?? this.knownKey(seq), event));
      if (event.shortened || !isLarge(event.body)) continue;
      this.large.set(seq, sealed(packBody(event.body)));
      event.body = previewOf(event.body);
      event.shortened = true;
    }
    if (block.changed.length > 0) this.packed.set(number, sealed(packBlock(block.events)));
    this.open.delete(number);
  }

  private knownKey(seq: number): string | undefined {
    const query = sql<string>(this.db, 'SELECT key FROM events WHERE session = ? AND seq = ?');
    return this.rows.get(seq)?.[1] ?? query.pluck().get(this.session, seq);
  }

  private block(seq: number): OpenBlock {
    const number = blockOf(seq);
    let block = this.open.get(number);
    if (!block) {
      block = { events: this.earlierEvents(number), changed: [] };
      this.open.set(number, block);
    }
    return block;
  }

  private earlierEvents(number: number): StoredEvent[] {
    const unwritten = this.packed.get(number);
    if (unwritten) return unpackBlock(unsealed(unwritten)).events();
    return this.session === undefined ? [] : readBlock(this.db, this.session, number);
  }
}

function countCopies(event: StoredEvent): number {
  return event.records.reduce((count, { role }) => count + Number(role === 'copy'), 1);
}

const writeRows = rowWriter(
  'events',
  'seq, key, kind, type, at, gist, model, failed, copies, abandoned, copied',
  'session, revision',
);

function rowOf(seq: number, key: string | undefined, event: StoredEvent): Row {
  const { body } = event;
  return [
    seq,
    key,
    body.kind,
    EVENT_TYPES.indexOf(typeOf(body)),
    body.at,
    gistOf(body),
    'model' in body ? body.model : null,
    isFailure(body) ? 1 : 0,
    countCopies(event),
    event.abandoned ? 1 : 0,
    event.copied ? 1 : 0,
  ];
}
