/** Disjoint counts: input leaves cached tokens out, output takes reasoning in. Null: the format has no such field. */
export interface Tokens {
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number | null;
  readonly cacheWrite: number | null;
}

/** One paid call to a model. */
export interface ModelRequest extends Tokens {
  /** Epoch milliseconds. */
  readonly at: number | null;
  readonly model: string | null;
  /** The part of `cacheWrite` that lives for an hour, which costs more. */
  readonly cacheWrite1h?: number;
  /** The harness's own price for it. */
  readonly recordedCostUsd?: number;
  /** `side`: a title, a summary or the like. `total`: several requests that the store only sums. */
  readonly scope?: 'side' | 'total';
  /** How many requests a sum stands for, where the store says. */
  readonly calls?: number;
  /** Why the counts are not exact, in words for the user. */
  readonly caveat?: string;
}

/** A total that the harness itself wrote down, to set beside our sum. */
export interface StatedTotal {
  readonly tokens: Tokens | null;
  readonly costUsd?: number;
  readonly includesSubagents?: boolean;
  readonly includesInherited?: boolean;
  /** Where the record of it has no time: that of the next record, or the end of time while it is the last. */
  readonly until?: number;
  /** Why it is known to differ from the sum of the requests, in words for the user. */
  readonly knownDifference?: string;
}

/** An estimate at API prices. */
export interface Cost {
  /** The sum over the priced requests; null when none is priced. */
  readonly usd: number | null;
  /** Above zero, `usd` is a lower bound. */
  readonly unpricedRequests: number;
}

export function totalTokens(tokens: Tokens): number {
  return tokens.input + tokens.output + (tokens.cacheRead ?? 0) + (tokens.cacheWrite ?? 0);
}

/** The tokens that the model was sent. */
export function contextSize(tokens: Tokens): number {
  return totalTokens(tokens) - tokens.output;
}

/** Null only when both are: an unknown count does not turn a known one into an unknown. */
export function addKnown(a: number | null, b: number | null): number | null {
  return a === null && b === null ? null : (a ?? 0) + (b ?? 0);
}

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: addKnown(a.cacheRead, b.cacheRead),
    cacheWrite: addKnown(a.cacheWrite, b.cacheWrite),
  };
}

/** Never below zero. */
export function subtractTokens(a: Tokens, b: Tokens): Tokens {
  const less = (have: number, take: number | null): number => Math.max(0, have - (take ?? 0));
  return {
    input: less(a.input, b.input),
    output: less(a.output, b.output),
    cacheRead: a.cacheRead === null ? null : less(a.cacheRead, b.cacheRead),
    cacheWrite: a.cacheWrite === null ? null : less(a.cacheWrite, b.cacheWrite),
  };
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: null, cacheWrite: null };

export function addCost(a: Cost, b: Cost): Cost {
  return { usd: addKnown(a.usd, b.usd), unpricedRequests: a.unpricedRequests + b.unpricedRequests };
}
