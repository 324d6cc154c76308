import type { ModelRequest } from '../../../shared/usage.ts';

export interface UsageReport {
  readonly counts: Omit<ModelRequest, 'at' | 'model'>;
  /** The run's cost so far. */
  readonly sessionCostUsd?: number;
}

const ROUNDED = 'Aider rounds counts of 1,000 and more, and estimates them where the provider gives none.';

function figure(text: string, label: string): number | undefined {
  const [, digits, thousands] = new RegExp(`(\\d[\\d,]*(?:\\.\\d+)?)(k)? (?:${label})\\b`).exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits.replaceAll(',', '')) * (thousands ? 1000 : 1);
}

function count(text: string, label: string): number | null {
  const value = figure(text, label);
  return value === undefined ? null : Math.round(value);
}

/** Reads a `Tokens:` notice. Undefined when it lacks the counts. */
export function usageOf(text: string): UsageReport | undefined {
  const [sent, output] = [count(text, 'sent'), count(text, 'received')];
  if (sent === null || output === null) return undefined;
  const [cacheRead, cacheWrite] = [count(text, 'cache hit|cached'), count(text, 'cache write')];
  return {
    counts: {
      // `sent` takes both cache figures in. Rounding can make it smaller than their sum.
      input: Math.max(0, sent - (cacheRead ?? 0) - (cacheWrite ?? 0)),
      output,
      cacheRead,
      cacheWrite,
      recordedCostUsd: figure(text, 'message|request'),
      caveat: /\dk /.test(text) ? ROUNDED : undefined,
    },
    sessionCostUsd: figure(text, 'session'),
  };
}
