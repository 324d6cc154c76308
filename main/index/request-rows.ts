import type { ModelRequest } from '../../shared/usage.ts';

export interface RequestRow {
  readonly key: string;
  readonly seq: number;
  readonly at: number | null;
  readonly model: string | null;
  readonly branch: string | null;
  readonly scope: 'side' | 'total' | null;
  readonly input: number;
  readonly output: number;
  readonly cache_read: number | null;
  readonly cache_write: number | null;
  readonly cache_write_1h: number | null;
  readonly cost: number | null;
  readonly recorded_cost: number | null;
  readonly caveat: string | null;
  readonly naive_tokens: number;
  readonly running: string | null;
  readonly copied: number;
  readonly inherited: number;
  readonly record: string;
}

export function requestOf(row: RequestRow): ModelRequest {
  return {
    at: row.at,
    model: row.model,
    input: row.input,
    output: row.output,
    cacheRead: row.cache_read,
    cacheWrite: row.cache_write,
    cacheWrite1h: row.cache_write_1h ?? undefined,
    recordedCostUsd: row.recorded_cost ?? undefined,
    scope: row.scope ?? undefined,
    caveat: row.caveat ?? undefined,
  };
}
