import { asCount, asNumber, asObject, asString, asTime, isObject, type JsonObject } from '../../../shared/json.ts';
import type { ModelRequest } from '../../../shared/usage.ts';

/** Stands for the model in text that the harness made up itself. */
export const SYNTHETIC_MODEL = '<synthetic>';

const OUTPUT_NOT_STORED = 'Claude Code did not store the final output count of this response.';

export function requestFrom(usage: JsonObject, model: string | undefined, at: number | null): ModelRequest {
  return {
    at,
    model: model ?? null,
    input: asCount(usage.input_tokens) ?? 0,
    output: asCount(usage.output_tokens) ?? 0,
    cacheRead: asCount(usage.cache_read_input_tokens) ?? null,
    cacheWrite: asCount(usage.cache_creation_input_tokens) ?? null,
    cacheWrite1h: asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens) || undefined,
  };
}

/** The request behind an assistant line. Each block of a response has its own line, and each states it again. */
export function requestOf(line: JsonObject): { key: string; request: ModelRequest } | undefined {
  const { id, model, usage, stop_reason } = asObject(line.message);
  const key = asString(id) || asString(line.requestId) || asString(line.uuid);
  if (!key || !isObject(usage) || model === SYNTHETIC_MODEL) return undefined;
  const request = {
    ...requestFrom(usage, asString(model), asTime(line.timestamp)),
    recordedCostUsd: asNumber(line.costUSD),
    caveat: usage.output_tokens === 1 && !stop_reason ? OUTPUT_NOT_STORED : undefined,
  };
  return { key, request };
}
