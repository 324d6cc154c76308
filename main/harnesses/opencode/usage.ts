import { asCount, asNumber, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { type StatedTotal, type Tokens, totalTokens } from '../../../shared/usage.ts';
import { reportUnreadableCounts } from '../common/token-counts.ts';
import type { Output, SessionOutput } from '../decoder.ts';
import type { Message, Stored } from './records.ts';

/** Releases before the `total` field left reasoning inside the output for these providers, as their APIs do. */
const REASONING_WAS_INSIDE = /^(openai|azure|github-copilot|openrouter|deepseek)/;

function tokensOf(stored: JsonObject, provider: string): Tokens & { caveat?: string } {
  const cache = asObject(stored.cache);
  const apart = {
    input: asCount(stored.input) ?? 0,
    output: asCount(stored.output) ?? 0,
    cacheRead: asCount(cache.read) ?? null,
    cacheWrite: asCount(cache.write) ?? null,
  };
  const [reasoning, total] = [asCount(stored.reasoning) ?? 0, asCount(stored.total)];
  if (reasoning === 0 || total === totalTokens(apart)) return apart;
  const mayBeInside = total === undefined && reasoning <= apart.output && REASONING_WAS_INSIDE.test(provider);
  const caveat = mayBeInside ? 'This release may have counted the reasoning tokens in the output as well.' : undefined;
  return { ...apart, output: apart.output + reasoning, caveat };
}

/** The message and its `step-finish` part say the same. Of several steps, the message has only the last. */
export function takeRequests(session: SessionOutput, key: string, message: Message, out: Output): void {
  const steps = message.parts.filter(({ data }) => data.type === 'step-finish');
  const state = (index: number, { data, ref }: Stored): void => {
    const { input, output, reasoning, cache } = asObject(data.tokens);
    reportUnreadableCounts([input, output, reasoning, ...Object.values(asObject(cache))], out, ref);
    const tokens = tokensOf(asObject(data.tokens), asString(message.data.providerID) ?? '');
    // All zeros stand for a request whose counts never came, and a cost of zero for a model without a price.
    if (totalTokens(tokens) === 0) return;
    const recordedCostUsd = asNumber(data.cost) || undefined;
    const scope = message.data.summary === true ? 'side' : undefined;
    const model = asString(message.data.modelID) ?? null;
    session.request(`${key}/${index}`, { ...tokens, at: message.at, model, recordedCostUsd, scope }, ref);
  };
  if (steps.length <= 1) state(0, message);
  for (const [index, step] of steps.entries()) state(index, step);
}

export function contextOf({ data }: Message): number {
  return totalTokens(tokensOf(asObject(data.tokens), ''));
}

export function statedTotalOf(row: JsonObject): StatedTotal | undefined {
  const cache = { read: row.tokens_cache_read, write: row.tokens_cache_write };
  const tokens = tokensOf(
    { input: row.tokens_input, output: row.tokens_output, reasoning: row.tokens_reasoning, cache },
    '',
  );
  if (totalTokens(tokens) === 0) return undefined;
  return { tokens, costUsd: asNumber(row.cost) || undefined, includesInherited: true };
}
