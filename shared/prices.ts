/** US dollars per million tokens. A cache rate that is left out is that of input. */
export interface Rates {
  readonly input: number;
  readonly output: number;
  readonly cacheRead?: number;
  readonly cacheWrite?: number;
  /** For cache writes that live an hour. Default: `cacheWrite`. */
  readonly cacheWrite1h?: number;
}

export const HIGHEST_RATE = 1e6;

/** The user's word on a model: its rates, or the name of a model that costs the same. */
export type PriceRule = Rates | { readonly alias: string };

/** By the model's name as the store has it. */
export type PriceRules = Readonly<Record<string, PriceRule>>;

export interface PriceTable {
  readonly name: string;
  readonly version: string;
  /** The day of its release. Null for a version that we have no date for. */
  readonly date: string | null;
}

/** How a model is priced today. */
export interface Quote {
  readonly rates: Rates;
  /** The entry of the table that applies. Null for the user's own rates. */
  readonly listing: { readonly model: string; readonly provider: string } | null;
  /** Other rates apply on other dates, at other hours or to a long context. */
  readonly varies: boolean;
}

export interface ModelPricing {
  readonly model: string;
  readonly requests: number;
  readonly rule: PriceRule | null;
  readonly quote: Quote | null;
}
