/** The totals that a process writes at shutdown. Some releases count that process alone, others the whole session. */
import { asCount, asObject } from '../../../shared/json.ts';
import {
  addTokens,
  NO_TOKENS,
  type StatedTotal,
  subtractTokens,
  type Tokens,
  totalTokens,
} from '../../../shared/usage.ts';
import type { Scene } from './scene.ts';
import { tokensOf } from './tokens.ts';

type ByModel = Map<string, Tokens>;

/** One run of the program. */
export interface Process {
  readonly replies: (Scene & { readonly model: string | null })[];
  /** The sums of the requests that are stated one by one. */
  readonly known: ByModel;
}

interface Tally {
  readonly requests: number;
  readonly tokens: ByModel;
  /** `requests`, by model. */
  readonly calls: ReadonlyMap<string, number>;
}

const NOTHING: Tally = { requests: 0, tokens: new Map(), calls: new Map() };

function addCalls(a: Tally, b: Tally, sign: 1 | -1): Map<string, number> {
  const calls = new Map(a.calls);
  for (const [model, count] of b.calls) calls.set(model, (calls.get(model) ?? 0) + sign * count);
  return calls;
}

function plus(a: Tally, b: Tally): Tally {
  const tokens = new Map(a.tokens);
  for (const [model, more] of b.tokens) tokens.set(model, addTokens(tokens.get(model) ?? NO_TOKENS, more));
  return { requests: a.requests + b.requests, tokens, calls: addCalls(a, b, 1) };
}

function minus(a: Tally, b: Tally): Tally {
  const left = [...a.tokens].map(
    ([model, tokens]) => [model, subtractTokens(tokens, b.tokens.get(model) ?? NO_TOKENS)] as const,
  );
  return { requests: a.requests - b.requests, tokens: new Map(left), calls: addCalls(a, b, -1) };
}

function tallyOf({ data }: Scene): Tally {
  return Object.entries(asObject(data.modelMetrics)).reduce((sum: Tally, [model, metrics]) => {
    const { requests, usage } = asObject(metrics);
    const tokens = tokensOf(usage);
    const count = asCount(asObject(requests).count) ?? 0;
    return tokens
      ? plus(sum, { requests: count, tokens: new Map([[model, tokens]]), calls: new Map([[model, count]]) })
      : sum;
  }, NOTHING);
}

export class Totals {
  private last = NOTHING;
  /** All that the totals so far account for. */
  private covered = NOTHING;
  /** What is known of the processes since then that wrote no total. */
  private open = NOTHING;

  shutDown(process: Process, shutdown: Scene): void {
    const stated = tallyOf(shutdown);
    if (stated.tokens.size === 0) {
      this.leaveOpen(process);
      return;
    }
    // The number of requests tells what else the total includes.
    const distance = (earlier: Tally): number => Math.abs(stated.requests - earlier.requests - process.replies.length);
    const readings = [this.last, this.covered, plus(this.last, this.open), plus(this.covered, this.open)];
    const earlier = readings
      .filter(({ requests }) => requests <= stated.requests)
      .reduce((best, reading) => (distance(reading) < distance(best) ? reading : best), NOTHING);
    const own = minus(stated, earlier);
    const includesOpen = this.open.requests > 0 && readings.indexOf(earlier) >= 2;
    this.covered = plus(plus(this.covered, own), includesOpen ? this.open : NOTHING);
    this.last = stated;
    if (includesOpen) this.open = NOTHING;
    if (process.known.size > 0) return;
    const { thread, key, at, copied, ref } = shutdown;
    const sumsFrom = process.replies[0]?.at ?? undefined;
    // A fork's copy goes by its mark, since the parent can have single requests in its place.
    const sum = { at, scope: 'total', ...(copied ? { copied } : { running: true, sumsFrom }) } as const;
    for (const [model, tokens] of own.tokens) {
      const count = own.calls.get(model) ?? 0;
      // A process that wrote no total did not count its requests, so what is left for this one is not known.
      const calls = count > 0 && !includesOpen ? count : undefined;
      if (totalTokens(tokens) > 0) thread.session.request(`${key}/${model}`, { ...tokens, ...sum, model, calls }, ref);
    }
  }

  /** A process that was killed, or is still running. In old releases only its output is stored. */
  leaveOpen({ replies, known }: Process): void {
    this.open = plus(this.open, { ...NOTHING, requests: replies.length, tokens: known });
    if (known.size > 0) return;
    for (const { data, thread, key, at, model, copied, ref } of replies) {
      const output = asCount(data.outputTokens);
      if (output === undefined) continue;
      const caveat = 'Only the output is known: this release stores the input when it exits cleanly.';
      thread.session.request(key, { ...NO_TOKENS, output, model, at, copied, caveat }, ref);
      this.open = plus(this.open, { ...NOTHING, tokens: new Map([[model ?? '', { ...NO_TOKENS, output }]]) });
    }
  }

  stated(omitsRequests: boolean): StatedTotal | undefined {
    if (this.covered.tokens.size === 0) return undefined;
    const reasons = [
      omitsRequests && "Copilot's total leaves out summaries and rewound turns.",
      this.open.requests > 0 && 'A run that did not exit cleanly is not in the total.',
    ];
    return {
      tokens: [...this.covered.tokens.values()].reduce(addTokens, NO_TOKENS),
      includesSubagents: true,
      includesInherited: true,
      knownDifference: reasons.filter(Boolean).join(' ') || undefined,
    };
  }
}
