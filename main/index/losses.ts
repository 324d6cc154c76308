import type { SessionEvent } from '../../shared/events.ts';
import type { Source } from '../stores/source.ts';
import { type Database, openDatabase, sql } from '../stores/sqlite.ts';
import { readEvents } from './query/events.ts';
import { SCHEMA } from './schema.ts';
import { type IndexScope, indexSource } from './write/index-source.ts';

const HEAD_CHARACTERS = 60;

/** Enough of an event to tell whether another says as much. */
interface Trace {
  readonly key: string;
  readonly head: string;
  readonly size: number;
}

/** By session key. */
export type Traces = ReadonlyMap<string, readonly Trace[]>;

function traceOf(event: SessionEvent): Trace {
  // What a running command has printed so far is replaced when it ends, and that is no loss.
  const text = event.kind === 'tool' && event.tool.outcome === 'none' ? '' : event.text.trim();
  const lead = event.kind === 'tool' ? event.tool.name : event.kind;
  // Joined from characters, since a slice would keep the whole text in memory.
  return { key: event.key, head: [lead, ' ', ...text.slice(0, HEAD_CHARACTERS)].join(''), size: text.length };
}

/** Of sessions in an index, chosen by a condition on the `sessions` table. */
export function tracesIn(db: Database, condition: string, ...values: unknown[]): Traces {
  const rows = sql<{ n: number; key: string; events: number }>(
    db,
    `SELECT n, key, events FROM sessions WHERE ${condition}`,
  );
  const traces = new Map<string, Trace[]>();
  for (const session of rows.all(...values)) {
    const own: Trace[] = [];
    for (const event of readEvents(db, session))
      if (event.kind !== 'context' && event.kind !== 'notice') own.push(traceOf(event));
    traces.set(session.key, own);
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

/** The keys of the sessions in which an event vanished or shrank. */
export function sessionsWithLosses(before: Traces, after: Traces): string[] {
  return [...before].filter(([key, traces]) => losesEvents(traces, after.get(key) ?? [])).map(([key]) => key);
}
