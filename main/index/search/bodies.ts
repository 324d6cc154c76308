import type { EventBody } from '../../../shared/events.ts';
import type { Database } from '../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf, readBlock, type StoredEvent, wholeBody } from '../blocks.ts';

export interface WholeEvent {
  readonly body: EventBody;
  readonly isLarge: boolean;
}

/** Reads chosen events of a session whole. In rising order, each block is unpacked once. */
export function bodyReader(db: Database, session: number): (seq: number) => WholeEvent {
  let block: { number: number; events: StoredEvent[] } | undefined;
  return (seq) => {
    const number = blockOf(seq);
    if (block?.number !== number) block = { number, events: readBlock(db, session, number) };
    const stored = block.events[seq % BLOCK_EVENTS];
    if (!stored) throw new Error(`The index lacks event ${seq}`);
    return { body: wholeBody(db, session, seq, stored), isLarge: stored.shortened === true };
  };
}
