import { groupBy } from '../../../shared/group-by.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { totalTokens } from '../../../shared/usage.ts';
import type { Pricer } from '../../analysis/prices.ts';
import { type RequestDraft, storable } from '../../harnesses/decoder.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { partNumber, placeOf, type RequestRow, recordOf, requestOf } from '../request-rows.ts';
import { notePricing } from '../usage/pricings.ts';
import { renewQuarterSums } from '../usage/quarter-sums.ts';
import { REMEMBERED_KEYS } from './event-buffer.ts';
import { rowWriter } from './rows.ts';

interface Placement {
  readonly seq: number;
  readonly branch: string | null;
  readonly record: RecordRef;
}

interface Entry extends Placement {
  readonly draft: RequestDraft;
  readonly naiveTokens: number;
}

/** The requests of one session that a batch states, each once. */
export class RequestBuffer {
  /** The places that this batch's requests have, or had before it. */
  readonly changedSeqs = new Set<number>();
  private readonly db: Database;
  private readonly session: number | undefined;
  private readonly entries = new Map<string, Entry>();
  /** The keys of all the session's rows, where they are known without asking. */
  private readonly written: Set<string> | undefined;
  /** The earliest time that this batch touches. An undated request counts as 0. */
  private earliest = Number.POSITIVE_INFINITY;

  constructor(db: Database, session: number | undefined, written?: Set<string>) {
    this.db = db;
    this.session = session;
    this.written = session === undefined ? new Set() : written;
  }

  /** The buffer for the next batch, once this one is written. */
  next(session: number): RequestBuffer {
    const { written } = this;
    for (const key of this.entries.keys()) written?.add(key);
    return new RequestBuffer(this.db, session, written && written.size < REMEMBERED_KEYS ? written : undefined);
  }

  state(stated: string, draft: RequestDraft, placement: Placement): void {
    const key = storable(stated);
    const known = this.entries.get(key) ?? this.stored(key);
    this.earliest = Math.min(this.earliest, draft.at ?? 0, (known?.draft ?? draft).at ?? 0);
    if (known) this.changedSeqs.add(known.seq);
    if (!known || draft.running) {
      const { seq, branch, record } = placement;
      this.changedSeqs.add(seq);
      this.entries.set(key, { draft, seq, branch, naiveTokens: totalTokens(draft), record });
      return;
    }
    // The record to show is the one that holds the counts that we use.
    const record = totalTokens(draft) > totalTokens(known.draft) ? placement.record : known.record;
    const naiveTokens = known.naiveTokens + totalTokens(draft);
    this.entries.set(key, {
      draft: largest(known.draft, draft),
      seq: known.seq,
      branch: known.branch,
      naiveTokens,
      record,
    });
  }

  all(): Map<string, RequestDraft> {
    const query = sql<RequestRow>(this.db, 'SELECT * FROM requests WHERE session = ? ORDER BY seq');
    const drafts = new Map(query.all(this.session ?? null).map((row) => [row.key, draftOf(row)]));
    for (const [key, { draft }] of this.entries) drafts.set(key, draft);
    return drafts;
  }

  /** Prices the requests now, and returns the writes: the lock is held for those alone. */
  prepare(pricer: Pricer): (session: number) => void {
    const byPart = groupBy(this.entries, ([, { record }]) => record.part);
    const rows = Array.from(byPart, ([name, entries]) => [name, entries.map((entry) => rowOf(entry, pricer))] as const);
    return (session) => {
      notePricing(this.db, pricer.stamp);
      for (const [name, ofPart] of rows)
        writeRows(this.db, ofPart, { session, part: partNumber(this.db, session, name) });
      if (rows.length > 0) renewQuarterSums(this.db, session, this.earliest > 0 ? this.earliest : undefined);
    };
  }

  private stored(key: string): Entry | undefined {
    if (this.written && !this.written.has(key)) return undefined;
    const row = sql<RequestRow>(this.db, 'SELECT * FROM requests WHERE session = ? AND key = ?').get(this.session, key);
    if (!row) return undefined;
    const { seq, branch, naive_tokens: naiveTokens } = row;
    return { draft: draftOf(row), seq, branch, naiveTokens, record: recordOf(this.db, row) };
  }
}

const writeRows = rowWriter(
  'requests',
  `key, alias, seq, at, model, branch, scope, calls, input, output, cache_read, cache_write, cache_write_1h, cost, recorded_cost,
   caveat, naive_tokens, running, copied, place`,
  'session, part',
);

function rowOf([key, { draft, seq, branch, record, naiveTokens }]: [string, Entry], pricer: Pricer): unknown[] {
  const { at, model, scope, input, output, cacheRead, cacheWrite, cacheWrite1h, recordedCostUsd, caveat } = draft;
  const running = draft.running ? JSON.stringify(draft) : null;
  return [
    key,
    draft.alias && storable(draft.alias),
    seq,
    at,
    model,
    branch,
    scope,
    draft.calls,
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWrite1h,
    pricer.cost(draft),
    recordedCostUsd,
    caveat,
    naiveTokens,
    running,
    draft.copied ? 1 : 0,
    placeOf(record),
  ];
}

function draftOf(row: RequestRow): RequestDraft {
  if (row.running) return JSON.parse(row.running);
  return { ...requestOf(row), copied: row.copied === 1, alias: row.alias ?? undefined };
}

function larger<Unknown extends null | undefined>(a: number | Unknown, b: number | Unknown): number | Unknown {
  if (typeof a !== 'number') return b;
  return typeof b === 'number' ? Math.max(a, b) : a;
}

/** An early copy of a streamed response states too little, never too much. */
function largest(first: RequestDraft, next: RequestDraft): RequestDraft {
  // Spelled out, since overwriting the fields of a spread is slow, and most requests are stated several times.
  return {
    scope: first.scope,
    calls: larger(first.calls, next.calls),
    copied: first.copied,
    running: first.running,
    sumsFrom: first.sumsFrom,
    alias: first.alias ?? next.alias,
    at: first.at ?? next.at,
    model: first.model ?? next.model,
    input: Math.max(first.input, next.input),
    output: Math.max(first.output, next.output),
    cacheRead: larger(first.cacheRead, next.cacheRead),
    cacheWrite: larger(first.cacheWrite, next.cacheWrite),
    cacheWrite1h: larger(first.cacheWrite1h, next.cacheWrite1h),
    recordedCostUsd: larger(first.recordedCostUsd, next.recordedCostUsd),
    caveat: next.output >= first.output ? next.caveat : first.caveat,
  } satisfies Record<keyof RequestDraft, unknown>;
}
