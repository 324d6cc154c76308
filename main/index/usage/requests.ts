import {
  type ListedRequest,
  PAGE_REQUESTS,
  type RequestOrder,
  type RequestStep,
} from '../../../shared/session-usage.ts';
import { addKnown, contextSize } from '../../../shared/usage.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { type RequestRow, recordOf, requestOf } from '../request-rows.ts';

/** About as many bars as a chart has room for. */
const MOST_STEPS = 240;
const OWN_REQUESTS = `SELECT *, row_number() OVER (ORDER BY seq, at, key) AS number
  FROM requests WHERE session = :session AND NOT inherited`;
const ORDER_BY = {
  sent: 'number',
  cost: 'cost DESC, input + output DESC, number',
} satisfies Record<RequestOrder, string>;

type NumberedRow = RequestRow & { readonly number: number };

function listed(db: Database, row: NumberedRow): ListedRequest {
  return { ...requestOf(row), number: row.number, seq: row.seq, costUsd: row.cost, record: recordOf(db, row) };
}

export function ownRequests(db: Database, session: number): ListedRequest[] {
  return sql<NumberedRow>(db, OWN_REQUESTS)
    .all({ session })
    .map((row) => listed(db, row));
}

export type ChartedRequest = Pick<ListedRequest, 'seq' | 'input' | 'output' | 'cacheRead' | 'cacheWrite' | 'costUsd'> &
  Pick<RequestRow, 'scope'>;

/** Only what a chart draws: a session can have a hundred thousand, and the Usage tab asks again at each new one. */
export function chartedRequests(db: Database, session: number): ChartedRequest[] {
  return sql<ChartedRequest>(
    db,
    `SELECT seq, scope, input, output, cache_read AS cacheRead, cache_write AS cacheWrite, cost AS costUsd
     FROM requests WHERE session = ? AND NOT inherited ORDER BY seq, at, key`,
  ).all(session);
}

export function requestPage(db: Database, session: number, order: RequestOrder, page: number): ListedRequest[] {
  return sql<NumberedRow>(db, `${OWN_REQUESTS} ORDER BY ${ORDER_BY[order]} LIMIT ${PAGE_REQUESTS} OFFSET :skipped`)
    .all({ session, skipped: page * PAGE_REQUESTS })
    .map((row) => listed(db, row));
}

export function compactionSeqs(db: Database, session: number): number[] {
  return sql<number>(
    db,
    `SELECT seq FROM events WHERE session = ? AND kind = 'compaction' AND NOT inherited ORDER BY seq`,
  )
    .pluck()
    .all(session);
}

/** Runs of equal length. Each keeps its peak and the sum of its costs, so thinning loses neither. */
export function requestSteps(requests: readonly ChartedRequest[], compactions: readonly number[]): RequestStep[] {
  const length = Math.ceil(requests.length / MOST_STEPS);
  const resumptions = new Set(
    compactions.map((at) => requests.find(({ seq, scope }) => seq >= at && !scope) ?? requests.at(-1)),
  );
  const steps: RequestStep[] = [];
  for (let start = 0; start < requests.length; start += length) {
    const run = requests.slice(start, start + length);
    const contexts = run.filter(({ scope }) => !scope).map(contextSize);
    steps.push({
      first: start + 1,
      last: start + run.length,
      context: contexts.length > 0 ? Math.max(...contexts) : null,
      costUsd: run.map(({ costUsd }) => costUsd).reduce(addKnown, null),
      afterCompaction: run.some((request) => resumptions.has(request)),
    });
  }
  return steps;
}
