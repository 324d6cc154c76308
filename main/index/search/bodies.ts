import type { EventBody } from '../../../shared/events.ts';
import type { Database } from '../../stores/sqlite.ts';
import { briefReader, wholeBody } from '../blocks.ts';
import type { Need } from '../packed-fields.ts';

export interface WholeEvent {
  readonly body: EventBody;
  readonly isLarge: boolean;
}

/** Reads chosen events of a session whole. */
export function bodyReader(db: Database, session: number, need?: Need): (seq: number) => WholeEvent {
  const briefAt = briefReader(db, session, need);
  return (seq) => {
    const stored = briefAt(seq);
    return { body: wholeBody(db, session, seq, stored), isLarge: stored.shortened === true };
  };
}
