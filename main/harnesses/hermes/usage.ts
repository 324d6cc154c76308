/** Hermes stores no single request, only totals: on the session's row, and in newer schemas by model and task. */
import { asCount, asNumber, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { type Tokens, totalTokens } from '../../../shared/usage.ts';
import type { SourceRecord } from '../../stores/source.ts';
import type { SessionOutput } from '../decoder.ts';
import { timeOf } from './messages.ts';

export function writeUsage(session: SessionOutput, own: SourceRecord, byModel: readonly SourceRecord[]): void {
  const at = timeOf(asObject(own.value).started_at);
  for (const { value, ref } of byModel.length > 0 ? byModel : [own]) {
    const row = asObject(value);
    const tokens = tokensOf(row);
    if (!tokens) continue;
    const scope = row.task && row.api_call_count === 1 ? 'side' : 'total';
    const model = asString(row.model) || null;
    const calls = asCount(row.api_call_count) || undefined;
    session.request(ref.row ?? '', { ...tokens, at, model, scope, calls, recordedCostUsd: costOf(row) }, ref);
  }
  const stated = byModel.length > 0 ? tokensOf(asObject(own.value)) : undefined;
  if (!stated) return;
  const hasSideCalls = byModel.some(({ value }) => asObject(value).task);
  const knownDifference = hasSideCalls ? "Hermes's total leaves out its calls for titles and summaries." : undefined;
  session.describe({ statedTotal: { tokens: stated, costUsd: costOf(asObject(own.value)), knownDifference } });
}

/** The columns start at 0, and stay there when a provider reports nothing. */
function tokensOf(row: JsonObject): Tokens | undefined {
  const tokens = {
    input: asCount(row.input_tokens) ?? 0,
    output: asCount(row.output_tokens) ?? 0,
    cacheRead: asCount(row.cache_read_tokens) ?? null,
    cacheWrite: asCount(row.cache_write_tokens) ?? null,
  };
  return totalTokens(tokens) > 0 ? tokens : undefined;
}

/** A cost of 0 means a subscription or an unknown price. */
function costOf(row: JsonObject): number | undefined {
  return asNumber(row.actual_cost_usd) || asNumber(row.estimated_cost_usd) || undefined;
}
