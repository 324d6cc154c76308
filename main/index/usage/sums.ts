import { addKnown, NO_TOKENS, type Tokens, totalTokens } from '../../../shared/usage.ts';
import type { Tally } from '../../../shared/usage-report.ts';

/** A tally in the form that can be added to another. */
export interface Sums extends Omit<Tally, 'cacheHitRate'> {
  /** The tokens sent in those requests that say how many came from the cache. */
  readonly cacheable: number;
}

/** The requests that a row of `requests` stands for, at the least. */
export const CALLS = 'coalesce(calls, 1)';

/** Selects `Sums` over the rows of `requests`. Every figure in every view comes through here. */
export const SUMS = `total(${CALLS}) AS requests, total(input) AS input, total(output) AS output,
  sum(cache_read) AS cacheRead, sum(cache_write) AS cacheWrite,
  sum(cost) AS costUsd, total(${CALLS}) FILTER (WHERE cost IS NULL) AS unpricedRequests,
  total(${CALLS}) FILTER (WHERE caveat IS NOT NULL) AS inexactRequests,
  sum(recorded_cost) AS recordedCostUsd, total(${CALLS}) FILTER (WHERE recorded_cost IS NOT NULL) AS recordedRequests,
  total(input + cache_read + coalesce(cache_write, 0)) AS cacheable,
  count(*) FILTER (WHERE calls IS NULL AND (scope = 'total' OR running IS NOT NULL)) AS uncountedSums`;

const NOTHING: Sums = {
  ...NO_TOKENS,
  costUsd: null,
  requests: 0,
  uncountedSums: 0,
  unpricedRequests: 0,
  inexactRequests: 0,
  recordedCostUsd: null,
  recordedRequests: 0,
  cacheable: 0,
};

/** In place, since a report adds each row several times over, in code that has had no time to be optimised. */
function sumOf(parts: readonly Sums[]): Sums {
  const sum: { -readonly [Name in keyof Sums]: Sums[Name] } = { ...NOTHING };
  for (const part of parts) {
    sum.input += part.input;
    sum.output += part.output;
    sum.cacheRead = addKnown(sum.cacheRead, part.cacheRead);
    sum.cacheWrite = addKnown(sum.cacheWrite, part.cacheWrite);
    sum.costUsd = addKnown(sum.costUsd, part.costUsd);
    sum.requests += part.requests;
    sum.uncountedSums += part.uncountedSums;
    sum.unpricedRequests += part.unpricedRequests;
    sum.inexactRequests += part.inexactRequests;
    sum.recordedCostUsd = addKnown(sum.recordedCostUsd, part.recordedCostUsd);
    sum.recordedRequests += part.recordedRequests;
    sum.cacheable += part.cacheable;
  }
  return sum;
}

/** To a billionth of a dollar, so that the order in which a view adds does not show. */
export function roundDollars(usd: number): number {
  return Math.round(usd * 1e9) / 1e9;
}

export function tallyOf(parts: readonly Sums[]): Tally {
  const { cacheable, ...sums } = sumOf(parts);
  return {
    ...sums,
    costUsd: sums.costUsd && roundDollars(sums.costUsd),
    recordedCostUsd: sums.recordedCostUsd && roundDollars(sums.recordedCostUsd),
    cacheHitRate: cacheable > 0 ? (sums.cacheRead ?? 0) / cacheable : null,
  };
}

export function costliestFirst(a: Tokens & Pick<Tally, 'costUsd'>, b: Tokens & Pick<Tally, 'costUsd'>): number {
  return (b.costUsd ?? 0) - (a.costUsd ?? 0) || totalTokens(b) - totalTokens(a);
}
