import { createHash } from 'node:crypto';
import type { Marks } from '../../../shared/audit.ts';
import { ANALYSIS_VERSION } from '../../analysis/version.ts';
import { chainOf, readEvent } from '../../index/query/events.ts';
import type { IndexedSession } from '../../index/query/sessions.ts';
import { type Database, sql } from '../../stores/sqlite.ts';

/** `turn` is the model's first after it. Until then, the harness may still be loading instruction files again. */
const COMPACTIONS = `
  SELECT seq, (SELECT min(seq) FROM events WHERE session = c.session AND seq > c.seq
               AND kind NOT IN ('context', 'notice', 'prompt') AND NOT abandoned) AS turn
  FROM events AS c WHERE session = ? AND kind = 'compaction' AND NOT inherited ORDER BY seq`;

/**
 * Names what a session's verdicts depend on, without reading its history. It goes by content, so it stays the same
 * while the session grows, even in a store that is rewritten and decoded afresh on every change.
 */
export function verdictStamp(index: Database, session: IndexedSession, marks: Marks): string {
  const bases = chainOf(index, session)
    .slice(0, -1)
    .map(({ link, beforeOrdinal }) => [link.id, Math.min(link.events, beforeOrdinal)]);
  const compactions = sql<{ seq: number; turn: number | null }>(index, COMPACTIONS)
    .all(session.n)
    .map(({ seq, turn }) => {
      const event = readEvent(index, session, seq);
      const content = event?.kind === 'compaction' && [event.at, event.text, event.compaction, event.abandoned];
      return [seq, turn ?? session.events, content];
    });
  return createHash('sha1')
    .update(JSON.stringify([ANALYSIS_VERSION, marks, session.cwd, bases, compactions]))
    .digest('hex');
}
