import { asCount, asObject } from '../../../shared/json.ts';
import type { Tokens } from '../../../shared/usage.ts';

/** The stored input includes both cache fields. */
export function tokensOf(usage: unknown): Tokens | undefined {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, input, output, cachedInput } = asObject(usage);
  // The short names are those of the first summaries' counts.
  const [prompt, answer] = [asCount(inputTokens ?? input), asCount(outputTokens ?? output)];
  if (prompt === undefined && answer === undefined) return undefined;
  const [cacheRead, cacheWrite] = [asCount(cacheReadTokens ?? cachedInput) ?? null, asCount(cacheWriteTokens) ?? null];
  const fresh = Math.max(0, (prompt ?? 0) - (cacheRead ?? 0) - (cacheWrite ?? 0));
  return { input: fresh, output: answer ?? 0, cacheRead, cacheWrite };
}
