import { calcPrice, type MatchLogic, type ModelInfo, type ModelPrice } from '@pydantic/genai-prices';
import type { ModelRequest } from '../../shared/usage.ts';

/** Some rates change with the time of day, on the half hour. */
const RATE_PERIOD_MS = 30 * 60_000;
const SNAPSHOT_SUFFIX = /[-@](\d{8}|\d{4}-\d{2}-\d{2}|\d{2}-\d{2}|\d{3,4}|v\d(:\d)?|latest|preview)$/;

/** Prices requests at the API rates of their own dates, from the table that ships with the app. */
export class Pricer {
  private readonly models = new Map<string, { name: string; info: ModelInfo } | null>();
  private readonly rates = new Map<string, ModelPrice | undefined>();

  /** US dollars, or null when the model is not in the table. */
  cost(request: ModelRequest): number | null {
    const rates = request.model === null ? undefined : this.ratesAt(request.model, request.at);
    if (rates?.input_mtok === undefined || rates.output_mtok === undefined) return null;
    const [cacheRead, cacheWrite] = [request.cacheRead ?? 0, request.cacheWrite ?? 0];
    // A sum of many requests says nothing of any one's context, so it takes the base tier.
    const context = request.scope ? 0 : request.input + cacheRead + cacheWrite;
    const rate = (key: string): number | undefined => tierRate(rates[key], context);
    const input = rate('input_mtok') ?? 0;
    const write = rate('cache_write_mtok') ?? input;
    const longLived = Math.min(request.cacheWrite1h ?? 0, cacheWrite);
    const microDollars =
      request.input * input +
      request.output * (rate('output_mtok') ?? 0) +
      cacheRead * (rate('cache_read_mtok') ?? input) +
      (cacheWrite - longLived) * write +
      longLived * (rate('cache_write_1h_mtok') ?? write);
    return microDollars / 1e6;
  }

  contextWindow(model: string): number | null {
    return this.find(model)?.info.context_window ?? null;
  }

  private ratesAt(model: string, at: number | null): ModelPrice | undefined {
    const known = this.find(model);
    if (!known) return undefined;
    if (!Array.isArray(known.info.prices)) return known.info.prices;
    const period = Math.floor((at ?? Date.now()) / RATE_PERIOD_MS);
    const key = `${known.name} ${period}`;
    if (!this.rates.has(key)) {
      this.rates.set(key, calcPrice({}, known.name, { timestamp: new Date(period * RATE_PERIOD_MS) })?.model_price);
    }
    return this.rates.get(key);
  }

  private find(model: string): { name: string; info: ModelInfo } | null {
    let known = this.models.get(model);
    if (known === undefined) {
      const name = (model.split('/').at(-1) ?? model).toLowerCase().replace(/\[\w+]$/, '');
      const info = calcPrice({}, name)?.model;
      known = info && namesModel(name, info) ? { name, info } : null;
      this.models.set(model, known);
    }
    return known;
  }
}

function tierRate(rate: ModelPrice[string], context: number): number | undefined {
  if (typeof rate !== 'object') return rate;
  return rate.tiers.findLast((tier) => context > tier.start)?.price ?? rate.base;
}

/** The table matches by prefix, which would give an unknown `…-turbo` its neighbour's rate. Only snapshots may differ. */
function namesModel(name: string, info: ModelInfo): boolean {
  if (name === info.id || isSpelledOut(name, info.match)) return true;
  return SNAPSHOT_SUFFIX.test(name) && namesModel(name.replace(SNAPSHOT_SUFFIX, ''), info);
}

function isSpelledOut(name: string, match: MatchLogic): boolean {
  if ('or' in match) return match.or.some((clause) => isSpelledOut(name, clause));
  if ('and' in match) return match.and.some((clause) => isSpelledOut(name, clause));
  if ('regex' in match) return match.regex.endsWith('$') && new RegExp(match.regex).test(name);
  return Object.values(match).includes(name);
}
