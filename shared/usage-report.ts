import type { Cost, Tokens } from './usage.ts';

export const PERIODS = ['hour', 'day', 'week', 'month'] as const;
export type Period = (typeof PERIODS)[number];

export const GROUPINGS = [...PERIODS, 'harness', 'project', 'branch', 'model'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export function isPeriod(by: Grouping): by is Period {
  return PERIODS.some((period) => period === by);
}

export interface UsageFilter {
  /** Requests made at or after this time, in epoch milliseconds. */
  readonly since?: number;
  /** Requests made before this time. */
  readonly until?: number;
  readonly harness?: string;
  /** A project's folder, or the last step of it. */
  readonly project?: string;
  readonly branch?: string;
  readonly model?: string;
  /** These sessions, with their subagents at any depth. */
  readonly sessions?: readonly string[];
}

export interface UsageQuery extends UsageFilter {
  readonly by: Grouping;
}

/** A sum over requests, each counted once. */
export interface Tally extends Tokens {
  /** An estimate at API prices, over the priced requests. Null when none is priced. */
  readonly costUsd: number | null;
  readonly requests: number;
  /** Sums that do not say how many requests they hold. Each counts as one: above zero, `requests` is a lower bound. */
  readonly uncountedSums: number;
  /** Above zero, `costUsd` is a lower bound. */
  readonly unpricedRequests: number;
  /** Requests whose counts the store does not give exactly. */
  readonly inexactRequests: number;
  /** What harnesses themselves wrote down, for `recordedRequests` of the requests. */
  readonly recordedCostUsd: number | null;
  readonly recordedRequests: number;
  /** The share of the tokens sent that came from the cache, over the formats that tell. */
  readonly cacheHitRate: number | null;
}

export interface UsageRow extends Tally {
  /** Null for requests whose store does not say. */
  readonly key: string | null;
  /** A session and its subagents count as one. */
  readonly sessions: number;
  readonly costByHarness: Readonly<Record<string, number>>;
}

/** A session's share of a total, with that of its subagents. */
export interface SessionShare extends Tally {
  readonly id: string;
  readonly title: string;
  readonly harness: string;
  readonly project: string | null;
}

export interface UnpricedModel {
  readonly model: string | null;
  readonly requests: number;
  readonly tokens: number;
}

export interface UsageTotal extends Tally {
  readonly sessions: number;
  /** Some requests have no price. */
  readonly incomplete: boolean;
  /** Left out, because they record no tokens. */
  readonly sessionsWithoutTokens: number;
  /** Requests without a time of their own, which count at their session's start. */
  readonly undatedRequests: number;
}

export interface UsageReport {
  readonly by: Grouping;
  readonly total: UsageTotal;
  /** Periods in order of time; other groups costliest first. */
  readonly rows: readonly UsageRow[];
  readonly costliestSessions: readonly SessionShare[];
  readonly unpricedModels: readonly UnpricedModel[];
}

export function costOf({ costUsd, unpricedRequests }: Pick<Tally, 'costUsd' | 'unpricedRequests'>): Cost {
  return { usd: costUsd, unpricedRequests };
}
