import type { EventOf, HistoryEvent, SessionEvent } from '../../../shared/events.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { BLOCK_EVENTS, blockOf, readBlock, wholeBody } from '../blocks.ts';
import { earlierInSource, findSession, type IndexedSession } from './sessions.ts';

export interface EventRange {
  readonly from?: number;
  /** Not included. */
  readonly to?: number;
  /** Leaves large events cut down, as `shortened`. */
  readonly brief?: boolean;
}

/** A session's events in order, one block in memory at a time. */
export function* readEvents(
  db: Database,
  session: Pick<IndexedSession, 'n' | 'events'>,
  range: EventRange = {},
): Generator<SessionEvent> {
  const from = Math.max(0, range.from ?? 0);
  const to = Math.min(session.events, range.to ?? session.events);
  const rows = sql<{ seq: number; key: string; copies: number; inherited: number }>(
    db,
    'SELECT seq, key, copies, inherited FROM events WHERE session = ? AND seq >= ? AND seq < ? ORDER BY seq',
  );
  for (let number = blockOf(from); number * BLOCK_EVENTS < to; number++) {
    const block = readBlock(db, session.n, number);
    const start = number * BLOCK_EVENTS;
    for (const { seq, key, copies, inherited } of rows.all(
      session.n,
      Math.max(from, start),
      Math.min(to, start + block.length),
    )) {
      const stored = block[seq - start];
      if (!stored) continue;
      yield {
        ...(range.brief ? stored.body : wholeBody(db, session.n, seq, stored)),
        key,
        seq,
        copies,
        records: stored.records,
        ...(stored.images && { images: stored.images }),
        ...(stored.abandoned && { abandoned: true }),
        ...(inherited === 1 && { inherited: true }),
        ...(range.brief && stored.shortened && { shortened: true }),
      };
    }
  }
}

/** The calls that changed after a revision, in brief. A block that has none is never unpacked. */
export function* readToolEvents(db: Database, session: IndexedSession, after: number): Generator<EventOf<'tool'>> {
  const query = sql<{ seq: number }>(db, "SELECT seq FROM events WHERE session = ? AND kind = 'tool' AND revision > ?");
  const wanted = new Set(query.all(session.n, after).map(({ seq }) => seq));
  for (const number of new Set([...wanted].map(blockOf))) {
    const from = number * BLOCK_EVENTS;
    for (const event of readEvents(db, session, { from, to: from + BLOCK_EVENTS, brief: true })) {
      if (event.kind === 'tool' && wanted.has(event.seq)) yield event;
    }
  }
}

export function readEvent(db: Database, session: IndexedSession, seq: number): SessionEvent | undefined {
  const [event] = readEvents(db, session, { from: seq, to: seq + 1 });
  return event;
}

/**
 * All that was said up to the end of a session, from the start of the history that it continues. Large tool output
 * and file contents stay cut down to their ends, so that a huge session fits in memory; all else is whole.
 */
export function readHistory(db: Database, session: IndexedSession): HistoryEvent[] {
  const history: HistoryEvent[] = [];
  for (const { link, beforeOrdinal } of chainOf(db, session)) {
    for (const brief of readEvents(db, link, { brief: true })) {
      if (brief.ordinal !== undefined && brief.ordinal >= beforeOrdinal) break;
      // A continuation can open with copies of what its base has already given.
      if (brief.inherited && history[0] && history[0].sessionId !== link.id) continue;
      history.push(historyEvent(db, link, brief));
    }
  }
  return history;
}

/** A session's own events from one on, as `readHistory` gives them. */
export function* readOwnHistory(db: Database, session: IndexedSession, from: number): Generator<HistoryEvent> {
  for (const brief of readEvents(db, session, { from, brief: true })) yield historyEvent(db, session, brief);
}

function historyEvent(db: Database, session: IndexedSession, brief: SessionEvent): HistoryEvent {
  const needsWhole = brief.shortened && (brief.kind !== 'tool' || brief.tool.action === 'edit');
  return { ...((needsWhole && readEvent(db, session, brief.seq)) || brief), sessionId: session.id };
}

/** The sessions whose events make up a history, oldest first, each with where its share ends. */
export function chainOf(db: Database, session: IndexedSession): { link: IndexedSession; beforeOrdinal: number }[] {
  let step = { link: session, beforeOrdinal: Number.POSITIVE_INFINITY };
  const chain = [step];
  while (step.link.facts.base && step.link.parentId) {
    const parent = findSession(db, step.link.parentId);
    if (!parent || chain.some(({ link }) => link.id === parent.id)) break;
    const beforeOrdinal = Math.min(step.beforeOrdinal, step.link.facts.base.beforeOrdinal ?? Number.POSITIVE_INFINITY);
    step = { link: parent, beforeOrdinal };
    chain.unshift(step);
  }
  const loaded = step.link.facts.loadsEarlierSessions ? earlierInSource(db, step.link) : [];
  return [...loaded.map((link) => ({ link, beforeOrdinal: Number.POSITIVE_INFINITY })), ...chain];
}
