import type { RecordRef } from '../../shared/records.ts';
import type { ModelRequest } from '../../shared/usage.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { packPlace, unpackPlace } from './packed-place.ts';

export interface RequestRow {
  readonly key: string;
  readonly alias: string | null;
  readonly seq: number;
  readonly at: number | null;
  readonly model: string | null;
  readonly branch: string | null;
  readonly scope: 'side' | 'total' | null;
  readonly calls: number | null;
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
  readonly part: number;
  readonly place: string;
}

/** Tells a request where a rewrite has changed its key. It is null for one without a time. */
export const REQUEST_LIKENESS = "at || ' ' || input || ' ' || output || ' ' || ifnull(cache_read, 0)";

/** The tokens of a row of `requests` or `sessions` that goes by this name in a query. */
export function tokensIn(row: string): string {
  return `(${row}.input + ${row}.output + ifnull(${row}.cache_read, 0) + ifnull(${row}.cache_write, 0))`;
}

/** Of two rows for one request, whether the first states more: a log that is cut in mid-stream leaves an early count. */
export function statesMore(row: string, other: string): string {
  const areSingle = [row, other].map((each) => `${each}.running IS NULL AND ${each}.scope IS NOT 'total'`);
  return `(${areSingle.join(' AND ')} AND ${tokensIn(row)} > ${tokensIn(other)})`;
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
    calls: row.calls ?? undefined,
    caveat: row.caveat ?? undefined,
  };
}

export function placeOf(record: RecordRef): string {
  return JSON.stringify(packPlace(record));
}

export function recordOf(db: Database, { part, place }: RequestRow): RecordRef {
  const name = sql<string>(db, 'SELECT name FROM request_parts WHERE n = ?').pluck().get(part);
  return unpackPlace(name ?? '', JSON.parse(place));
}

export function partNumber(db: Database, session: number, name: string): number | undefined {
  const upsert = 'INSERT INTO request_parts (session, name) VALUES (?, ?) ON CONFLICT DO UPDATE SET n = n RETURNING n';
  return sql<number>(db, upsert).pluck().get(session, name);
}
