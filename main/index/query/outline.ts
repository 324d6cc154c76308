import { type ContextPoint, type OutlineChanges, type OutlinePage, PAGE_EVENTS } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { CONTEXT_TOKENS } from '../pages.ts';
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
    pages: isCurrent ? [] : changedPages(db, session, after),
    context: isCurrent ? null : contextCurve(db, session),
    contextWindow: session.facts.contextWindow ?? null,
    children: childrenOf(db, session.id).map(({ id, title, events }) => ({ id, title, events })),
  };
}

function changedPages(db: Database, session: IndexedSession, after: number): OutlinePage[] {
  const query = 'SELECT page, revision, start, outline FROM pages WHERE session = ? AND revision > ? ORDER BY page';
  return sql<OutlinePage>(db, query).raw().all(session.n, after);
}

/** The largest request of each step, so that thinning never loses the peak. */
function contextCurve(db: Database, session: IndexedSession): ContextPoint[] {
  const step = Math.max(1, session.events / CONTEXT_STEPS);
  const points =
    step < PAGE_EVENTS
      ? `SELECT seq, ${CONTEXT_TOKENS} AS tokens FROM requests WHERE session = ? AND scope IS NULL`
      : 'SELECT peak_seq AS seq, peak_tokens AS tokens FROM pages WHERE session = ?';
  const query = `SELECT seq, max(tokens) FROM (${points}) WHERE tokens > 0 GROUP BY CAST(seq / ? AS INTEGER) ORDER BY 1`;
  return sql<ContextPoint>(db, query).raw().all(session.n, step);
}
