import type { SessionEvent } from '../../../shared/events.ts';
import { WorkTracker } from '../../analysis/attempts/tracker.ts';
import { readEvents, readOwnHistory } from '../../index/query/events.ts';
import type { IndexedSession } from '../../index/query/sessions.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';
import { SessionMemory } from './memory.ts';

interface Followed {
  readonly n: number;
  readonly revision: number;
  readonly tracker: WorkTracker;
  /** The first event that the tracker has not seen. */
  readonly next: number;
  /** How each call looked when the tracker saw it, by `seq`. */
  readonly seen: Map<number, string>;
}

const memory = new SessionMemory<Followed>();

/** By `seq`, the edits that failed a command and were undone. A growing session is read from where it had got to. */
export function revertedEdits(context: Context, session: IndexedSession): Record<number, string> {
  const { tracker } = memory.update(context, session.id, (last) => {
    const start = { n: session.n, revision: 0, tracker: new WorkTracker(session.cwd), next: 0, seen: new Map() };
    return follow(context.index, session, last && stillHolds(context.index, session, last) ? last : start);
  });
  const reverted = tracker.work().attempts.filter(({ outcome }) => outcome === 'reverted');
  return Object.fromEntries(
    reverted.flatMap(({ changes, command }) => changes.map(({ place }) => [place.seq, command])),
  );
}

function lookOf(event: SessionEvent): string {
  return event.kind === 'tool' ? `${event.tool.outcome} ${event.tool.edits?.length} ${event.abandoned}` : '';
}

/** A late result or a rewind changes calls that the tracker has seen, and it cannot take them back. */
function stillHolds(index: Database, session: IndexedSession, { n, revision, next, seen }: Followed): boolean {
  if (n !== session.n) return false;
  return sql<{ seq: number }>(
    index,
    `SELECT seq FROM events WHERE session = ? AND seq < ? AND kind = 'tool' AND revision > ?`,
  )
    .all(n, next, revision)
    .every(({ seq }) => {
      const [event] = readEvents(index, session, { from: seq, to: seq + 1, brief: true });
      return event && lookOf(event) === seen.get(seq);
    });
}

function follow(index: Database, session: IndexedSession, followed: Followed): Followed {
  const { tracker, seen } = followed;
  const lastMessage = sql<{ seq: number }>(
    index,
    `SELECT seq FROM events WHERE session = ? AND kind IN ('prompt', 'reply') ORDER BY seq DESC LIMIT 1`,
  ).get(session.n);
  let { next } = followed;
  for (const event of readOwnHistory(index, session, next)) {
    if (event.kind === 'tool') {
      const mayBeRunning = event.tool.outcome === 'none' && event.seq > (lastMessage?.seq ?? -1);
      if (mayBeRunning) break;
      tracker.observe(event);
      seen.set(event.seq, lookOf(event));
    }
    next = event.seq + 1;
  }
  return { ...followed, revision: session.revision, next };
}
