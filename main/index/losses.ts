import type { SessionEvent } from '../../shared/events.ts';
import { totalTokens } from '../../shared/usage.ts';
import type { Source } from '../stores/source.ts';
import { type Database, openDatabase, sql } from '../stores/sqlite.ts';
import { readEvents } from './query/events.ts';
import { REQUEST_LIKENESS, type RequestRow, requestOf } from './request-rows.ts';
import { SCHEMA } from './schema.ts';
import { type IndexScope, indexSource } from './write/index-source.ts';

const HEAD_CHARACTERS = 60;

/** Enough of an event to tell whether another says as much. */
interface Trace {
  readonly key: string;
  readonly head: string;
  readonly size: number;
}

interface RequestTrace {
  readonly key: string;
  /** Any one of them tells it. */
  readonly names: readonly string[];
  readonly tokens: number;
  readonly isSum: boolean;
  /** Null for a sum, whose time is that of its end. */
  readonly at: number | null;
}

type LikenedRequest = RequestRow & { readonly likeness: string | null };

interface SessionTraces {
  readonly events: readonly Trace[];
  readonly requests: readonly RequestTrace[];
}

/** By session key. */
export type Traces = ReadonlyMap<string, SessionTraces>;

const NOTHING: SessionTraces = { events: [], requests: [] };

function traceOf(event: SessionEvent): Trace {
  // What a running command has printed so far is replaced when it ends, and that is no loss.
  const text = event.kind === 'tool' && event.tool.outcome === 'none' ? '' : event.text.trim();
  const lead = event.kind === 'tool' ? event.tool.name : event.kind;
  // Joined from characters, since a slice would keep the whole text in memory.
  return { key: event.key, head: [lead, ' ', ...text.slice(0, HEAD_CHARACTERS)].join(''), size: text.length };
}

function requestTraceOf(row: LikenedRequest): RequestTrace {
  const isSum = row.running !== null || row.scope === 'total';
  return {
    key: row.key,
    names: [row.key, row.alias, row.likeness].filter((name) => name !== null),
    isSum,
    at: isSum ? null : row.at,
    tokens: totalTokens(row.running ? JSON.parse(row.running) : requestOf(row)),
  };
}

/** Of sessions in an index, chosen by a condition on the `sessions` table. */
export function tracesIn(db: Database, condition: string, ...values: unknown[]): Traces {
  const rows = sql<{ n: number; key: string; events: number }>(
    db,
    `SELECT n, key, events FROM sessions WHERE ${condition}`,
  );
  const requests = sql<LikenedRequest>(db, `SELECT *, ${REQUEST_LIKENESS} AS likeness FROM requests WHERE session = ?`);
  const traces = new Map<string, SessionTraces>();
  for (const session of rows.all(...values)) {
    const events: Trace[] = [];
    for (const event of readEvents(db, session))
      if (event.kind !== 'context' && event.kind !== 'notice') events.push(traceOf(event));
    traces.set(session.key, { events, requests: requests.all(session.n).map(requestTraceOf) });
  }
  return traces;
}

/** Decodes a source into a temporary index, which SQLite removes when it is closed. */
export async function tracesOf(scope: Omit<IndexScope, 'db'>, source: Source): Promise<Traces> {
  const db = openDatabase('');
  try {
    db.exec(SCHEMA);
    await indexSource({ ...scope, db }, source);
    return tracesIn(db, 'true');
  } finally {
    db.close();
  }
}

function losesEvents(before: readonly Trace[], after: readonly Trace[]): boolean {
  const byKey = new Map(after.map((trace) => [trace.key, trace]));
  const moved = before.filter(({ key, head, size }) => {
    const successor = byKey.get(key);
    return !(successor && successor.size >= size && successor.head.startsWith(head) && byKey.delete(key));
  });
  // A migration can give every event a new key and lose nothing.
  const unclaimed = new Map<string, number>();
  const likeness = ({ head, size }: Trace): string => `${size} ${head}`;
  for (const trace of byKey.values()) unclaimed.set(likeness(trace), (unclaimed.get(likeness(trace)) ?? 0) + 1);
  return moved.some((trace) => {
    const left = unclaimed.get(likeness(trace)) ?? 0;
    unclaimed.set(likeness(trace), left - 1);
    return left <= 0;
  });
}

function losesRequests(before: SessionTraces, after: SessionTraces): boolean {
  // After a migration to new keys, a version would count everything a second time.
  const eventKeys = new Set(after.events.map(({ key }) => key));
  const requestKeys = new Set(after.requests.map(({ key }) => key));
  const hasSameKeys =
    before.events.every(({ key }) => eventKeys.has(key)) ||
    before.requests.some(({ key, isSum }) => !isSum && requestKeys.has(key));
  if (!hasSameKeys) return false;
  const left = new Map(after.requests.flatMap(({ names, tokens }) => names.map((name) => [name, tokens] as const)));
  return before.requests.some(
    ({ names, tokens, isSum }) => !names.some((name) => (left.get(name) ?? -1) >= (isSum ? 0 : tokens)),
  );
}

/** Requests that a sum takes the place of are not lost, but later ones make up for nothing. */
function losesTokens(before: Traces, after: Traces): boolean {
  const requestsIn = (traces: Traces): RequestTrace[] => [...traces.values()].flatMap(({ requests }) => requests);
  const end = requestsIn(before).reduce((last, { at }) => Math.max(last, at ?? 0), 0);
  const tokensIn = (traces: Traces): number =>
    requestsIn(traces).reduce((sum, { at, tokens }) => ((at ?? 0) <= end ? sum + tokens : sum), 0);
  return tokensIn(after) < tokensIn(before);
}

/** Only the last event of each session. */
export function endsOf(traces: Traces): Traces {
  return new Map([...traces].map(([key, { events }]) => [key, { events: events.slice(-1), requests: [] }]));
}

/** The keys of the sessions in which an event or a request vanished or shrank. */
export function sessionsWithLosses(before: Traces, after: Traces): string[] {
  const hasFewerTokens = losesTokens(before, after);
  return [...before].flatMap(([key, traces]) => {
    const left = after.get(key) ?? NOTHING;
    return losesEvents(traces.events, left.events) || (hasFewerTokens && losesRequests(traces, left)) ? [key] : [];
  });
}
