import { asCount, asObject } from '../../../../shared/json.ts';
import type { Tokens } from '../../../../shared/usage.ts';

/** `inputTokens` takes both cache figures in. */
export function tokensOf(stated: unknown): Tokens | null {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = asObject(stated);
  const [input, output] = [asCount(inputTokens), asCount(outputTokens)];
  if (input === undefined || output === undefined) return null;
  const [cacheRead, cacheWrite] = [asCount(cacheReadTokens) ?? null, asCount(cacheWriteTokens) ?? null];
  return { input: Math.max(0, input - (cacheRead ?? 0) - (cacheWrite ?? 0)), output, cacheRead, cacheWrite };
}
