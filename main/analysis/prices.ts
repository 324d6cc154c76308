import { calcPrice, type ModelPrice } from '@pydantic/genai-prices';
import type { PriceRule, PriceRules, Quote, Rates } from '../../shared/prices.ts';
import { contextSize, type ModelRequest, totalTokens } from '../../shared/usage.ts';
import { findListing, type Listing } from './price-listings.ts';
import { pricingStamp } from './price-table.ts';

/** Some rates change with the time of day, on the half hour. */
const RATE_PERIOD_MS = 30 * 60_000;

/** Prices requests at the API rates of their own dates, from the user's rules and the table that ships with the app. */
export class Pricer {
  readonly stamp: string;
  private readonly rules: ReadonlyMap<string, PriceRule>;
  private readonly sources = new Map<string, Listing | Rates | null>();
  private readonly datedPrices = new Map<string, ModelPrice>();

  constructor(rules: PriceRules = {}) {
    this.rules = new Map(Object.entries(rules));
    this.stamp = pricingStamp(rules);
  }

  /** US dollars, or null when the model has no price. */
  cost(request: ModelRequest & { readonly running?: boolean }): number | null {
    // A sum of many requests says nothing of any one's context, so it takes the base tier.
    const context = request.scope === 'total' || request.running ? 0 : contextSize(request);
    const rates = request.model === null ? null : this.ratesOf(request.model, request.at, context);
    if (!rates) return totalTokens(request) === 0 && !request.caveat ? 0 : null;
    const cacheWrite = request.cacheWrite ?? 0;
    const longLived = Math.min(request.cacheWrite1h ?? 0, cacheWrite);
    const writeRate = rates.cacheWrite ?? rates.input;
    const microDollars =
      request.input * rates.input +
      request.output * rates.output +
      (request.cacheRead ?? 0) * (rates.cacheRead ?? rates.input) +
      (cacheWrite - longLived) * writeRate +
      longLived * (rates.cacheWrite1h ?? writeRate);
    return microDollars / 1e6;
  }

  quote(model: string, at: number): Quote | null {
    const [source, rates] = [this.sourceOf(model), this.ratesOf(model, at, 0)];
    if (!source || !rates) return null;
    if (!('info' in source)) return { rates, listing: null, varies: false };
    // Dated prices are a list of objects, and a tiered rate is an object.
    const varies = Object.values(source.info.prices).some((price) => typeof price === 'object');
    return { rates, listing: { model: source.info.id, provider: source.provider.name }, varies };
  }

  contextWindow(model: string): number | null {
    const source = this.sourceOf(model);
    return (source && 'info' in source ? source : findListing(model))?.info.context_window ?? null;
  }

  private ratesOf(model: string, at: number | null, context: number): Rates | null {
    const source = this.sourceOf(model);
    return source && 'info' in source ? tierRates(this.pricesAt(source, at), context) : source;
  }

  private pricesAt({ name, provider, info }: Listing, at: number | null): ModelPrice {
    if (!Array.isArray(info.prices)) return info.prices;
    // Without a time, the first price: today's would let a finished total move.
    const period = Math.floor((at ?? 0) / RATE_PERIOD_MS);
    const key = `${provider.id} ${name} ${period}`;
    let prices = this.datedPrices.get(key);
    if (!prices) {
      const timestamp = new Date(period * RATE_PERIOD_MS);
      prices = calcPrice({}, name, { providerId: provider.id, timestamp })?.model_price ?? {};
      this.datedPrices.set(key, prices);
    }
    return prices;
  }

  private sourceOf(model: string): Listing | Rates | null {
    let source = this.sources.get(model);
    if (source === undefined) {
      // Aliases that go round in a circle meet this, and stay unpriced.
      this.sources.set(model, null);
      const rule = this.rules.get(model);
      source = rule && 'alias' in rule ? this.sourceOf(rule.alias) : (rule ?? findListing(model));
      this.sources.set(model, source);
    }
    return source;
  }
}

/** Past a tier's start, its rate applies to the whole request. */
function tierRates(prices: ModelPrice, context: number): Rates | null {
  const rate = (key: string): number | undefined => {
    const price = prices[key];
    return typeof price === 'object'
      ? (price.tiers.findLast(({ start }) => context > start)?.price ?? price.base)
      : price;
  };
  const [input, output] = [rate('input_mtok'), rate('output_mtok')];
  if (input === undefined || output === undefined) return null;
  return {
    input,
    output,
    cacheRead: rate('cache_read_mtok'),
    cacheWrite: rate('cache_write_mtok'),
    cacheWrite1h: rate('cache_write_1h_mtok'),
  };
}
