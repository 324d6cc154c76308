import { asCount, asNumber, asObject, asString, isObject, type JsonObject } from '../../../shared/json.ts';
import type { ModelRequest } from '../../../shared/usage.ts';

/** Stands for the model in text that the harness made up itself. */
export const SYNTHETIC_MODEL = '<synthetic>';

const OUTPUT_NOT_STORED = 'Claude Code did not store the final output count of this response.';
export const COUNT_UNREADABLE = 'A token count of this response is missing or is not a number.';

/** A gateway between Claude Code and the model can write counts as text, which `asCount` takes too. */
export function requestFrom(
  usage: JsonObject,
  model: string | undefined,
  at: number | null,
  recordedCostUsd?: number,
): ModelRequest {
  const input = asCount(usage.input_tokens);
  const output = asCount(usage.output_tokens);
  const cached = [usage.cache_read_input_tokens, usage.cache_creation_input_tokens];
  const isReadable =
    input !== undefined && output !== undefined && cached.every((count) => asCount(count ?? 0) !== undefined);
  return {
    at,
    model: model ?? null,
    input: input ?? 0,
    output: output ?? 0,
    cacheRead: asCount(cached[0]) ?? null,
    cacheWrite: asCount(cached[1]) ?? null,
    cacheWrite1h: asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens) || undefined,
    recordedCostUsd,
    caveat: isReadable ? undefined : COUNT_UNREADABLE,
  };
}

/** The request behind an assistant line. Each block of a response has its own line, and each states it again. */
export function requestOf(line: JsonObject, at: number | null): { key: string; request: ModelRequest } | undefined {
  const { id, model, usage, stop_reason } = asObject(line.message);
  const key = asString(id) || asString(line.requestId) || asString(line.uuid);
  if (!key || !isObject(usage) || model === SYNTHETIC_MODEL) return undefined;
  const request = requestFrom(usage, asString(model), at, asNumber(line.costUSD));
  const lacksOutput = !request.caveat && request.output === 1 && !stop_reason;
  return { key, request: lacksOutput ? { ...request, caveat: OUTPUT_NOT_STORED } : request };
}
