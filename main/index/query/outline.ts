import { type ContextPoint, EVENT_FLAGS, type OutlineChanges, type OutlineRow } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { childrenOf, type IndexedSession } from './sessions.ts';

/** About one for each pixel of a wide window. */
const CONTEXT_STEPS = 1000;

/** What a caller already has of an outline. */
export interface KnownOutline {
  readonly generation?: number;
  readonly revision?: number;
}

export function outlineChanges(db: Database, session: IndexedSession, known: KnownOutline): OutlineChanges {
  const after = known.generation === session.n ? (known.revision ?? 0) : 0;
  const isCurrent = after === session.revision;
  return {
    generation: session.n,
    revision: session.revision,
    count: session.events,
    rows: isCurrent ? [] : changedRows(db, session, after),
    context: isCurrent ? null : contextCurve(db, session),
    contextWindow: session.facts.contextWindow ?? null,
    children: childrenOf(db, session.id).map(({ id, title, events }) => ({ id, title, events })),
  };
}

function changedRows(db: Database, session: IndexedSession, after: number): OutlineRow[] {
  const { failed, abandoned, inherited } = EVENT_FLAGS;
  // One text to parse is three times as quick as a row at a time.
  const rows = sql<string>(
    db,
    `SELECT json_group_array(json_array(seq, coalesce(action, kind),
       failed * ${failed} + abandoned * ${abandoned} + inherited * ${inherited}, copies, at, revision))
     FROM (SELECT * FROM events WHERE session = ? AND revision > ? ORDER BY seq)`,
  );
  return JSON.parse(rows.pluck().get(session.n, after) ?? '[]');
}

/** The largest request of each step, so that thinning never loses the peak. */
function contextCurve(db: Database, session: IndexedSession): ContextPoint[] {
  return sql<ContextPoint>(
    db,
    `SELECT max(seq, 0), max(tokens) FROM (
       SELECT seq, input + coalesce(cache_read, 0) + coalesce(cache_write, 0) AS tokens
       FROM requests WHERE session = ? AND scope IS NULL)
     WHERE tokens > 0 GROUP BY CAST(seq / ? AS INTEGER) ORDER BY 1`,
  )
    .raw()
    .all(session.n, Math.max(1, session.events / CONTEXT_STEPS));
}
