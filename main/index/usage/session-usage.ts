import { groupBy } from '../../../shared/group-by.ts';
import type { SessionUsage, TurnShare } from '../../../shared/session-usage.ts';
import { oneLine } from '../../../shared/text.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { readEvent } from '../query/events.ts';
import type { IndexedSession } from '../query/sessions.ts';
import { usageReport } from './report.ts';
import { chartedRequests, compactionSeqs, requestSteps } from './requests.ts';
import { type Subagent, subagentsOf } from './subagents.ts';
import { CALLS, costliestFirst, SUMS, type Sums, tallyOf } from './sums.ts';
import { checkTotal } from './total-check.ts';

const COSTLIEST_TURNS = 5;

function sumsOf(db: Database, { n }: IndexedSession): Sums[] {
  return sql<Sums>(db, `SELECT ${SUMS} FROM requests WHERE session = ? AND NOT inherited`).all(n);
}

export function sessionUsage(db: Database, session: IndexedSession): SessionUsage {
  const subagents = subagentsOf(db, session.id);
  const inherited = sql<number>(db, `SELECT total(${CALLS}) FROM requests WHERE session = ? AND inherited`).pluck();
  const requests = chartedRequests(db, session.n);
  return {
    report: usageReport(db, { by: 'model', sessions: [session.id] }),
    own: tallyOf(sumsOf(db, session)),
    subagents: subagents.map(({ session: child, depth }) => ({
      id: child.id,
      title: child.title,
      depth,
      ...tallyOf(sumsOf(db, child)),
    })),
    listedRequests: requests.length,
    inheritedRequests: inherited.get(session.n) ?? 0,
    check: checkTotal(db, session),
    steps: requestSteps(requests, compactionSeqs(db, session.n)),
    contextWindow: session.facts.contextWindow ?? null,
    costliestTurns: costliestTurns(db, session, subagents),
  };
}

/** A subagent counts in the turn during which it started. Figures that sum a whole session belong to no turn. */
function costliestTurns(db: Database, session: IndexedSession, subagents: readonly Subagent[]): TurnShare[] {
  const own = sql<Sums & { turn: number | null }>(
    db,
    `SELECT (SELECT seq FROM events WHERE session = :n AND kind = 'prompt' AND seq <= requests.seq
         ORDER BY seq DESC LIMIT 1) AS turn, ${SUMS}
     FROM requests WHERE session = :n AND NOT inherited AND running IS NULL AND scope IS NOT 'total' GROUP BY turn`,
  ).all({ n: session.n });
  const prompts = sql<{ seq: number; at: number }>(
    db,
    `SELECT seq, at FROM events WHERE session = ? AND kind = 'prompt' AND at IS NOT NULL ORDER BY seq`,
  ).all(session.n);
  const delegated = subagents.flatMap(({ session: child }) => {
    const turn = prompts.findLast(({ at }) => at <= Date.parse(child.startedAt ?? ''))?.seq ?? null;
    return sumsOf(db, child).map((sums) => ({ ...sums, turn }));
  });
  return [...groupBy([...own, ...delegated], ({ turn }) => turn)]
    .flatMap(([seq, parts]) => (seq === null ? [] : { seq, ...tallyOf(parts) }))
    .sort(costliestFirst)
    .slice(0, COSTLIEST_TURNS)
    .map((turn) => ({ ...turn, prompt: oneLine(readEvent(db, session, turn.seq)?.text ?? '', 160) }));
}
