import { asCount, asNumber, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { totalTokens } from '../../../shared/usage.ts';
import { unreadableCount } from '../common/token-counts.ts';
import type { Entry } from './entry.ts';

/** Counts the `usage` of a message or an entry. One that names no model was made with the current one. */
export function countRequest(entry: Entry, holder: JsonObject, scope?: 'side'): void {
  const usage = asObject(holder.usage);
  const problem = unreadableCount(usage, ['input', 'output', 'cacheRead', 'cacheWrite']);
  if (problem) {
    entry.out.problem(problem, entry.ref);
    return;
  }
  const tokens = {
    input: asCount(usage.input) ?? 0,
    output: asCount(usage.output) ?? 0,
    cacheRead: asCount(usage.cacheRead) ?? null,
    cacheWrite: asCount(usage.cacheWrite) ?? null,
  };
  // Zeros are what a request starts with, and they stay where it fails or the provider reports nothing.
  if (totalTokens(tokens) === 0) return;
  const wasCut = holder.stopReason === 'aborted' || holder.stopReason === 'error';
  const request = {
    ...tokens,
    at: entry.at,
    model: asString(holder.model) ?? (holder.role === 'toolResult' ? null : (entry.thread.model ?? null)),
    cacheWrite1h: asCount(usage.cacheWrite1h),
    // Zero stands for a model without a price, and for the copies in some forks.
    recordedCostUsd: asNumber(asObject(usage.cost).total) || undefined,
    caveat: wasCut ? 'The response was cut short, so its output may be counted too low.' : undefined,
    copied: entry.copied,
    scope,
  };
  entry.session.request(entry.key, request, entry.ref);
}
