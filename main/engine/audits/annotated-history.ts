import type { HistoryEvent } from '../../../shared/events.ts';
import type { AnnotatedEvent } from '../../analysis/durable/carried.ts';
import { giverOf } from '../../baton/relay/handovers.ts';
import { receivedIn } from '../../baton/relay/received.ts';
import { readEvent } from '../../index/query/events.ts';
import { getSession } from '../../index/query/sessions.ts';
import type { Database } from '../../stores/sqlite.ts';

/** The events of a history, each with what a baton in it hands on. */
export function* withReceived(index: Database, events: Iterable<HistoryEvent>): Generator<AnnotatedEvent> {
  for (const event of events) {
    yield giverOf(event) ? { ...event, received: receivedIn(inFull(index, event)) } : event;
  }
}

/** A history has only the ends of a long output, and a baton's rules are in its middle. */
function inFull(index: Database, event: HistoryEvent): HistoryEvent {
  const whole = event.shortened && readEvent(index, getSession(index, event.sessionId), event.seq);
  return whole ? { ...whole, sessionId: event.sessionId } : event;
}
