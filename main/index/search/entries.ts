import type { EventKind } from '../../../shared/events.ts';
import type { Query } from '../../../shared/search/query.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { classOf } from './event-texts.ts';
import { CLASSES } from './schema.ts';

/** The search index holds an inherited event only of an earlier version, and only where its text was lost. */
const OWN_OR_LOST = `(NOT inherited OR (SELECT relation FROM sessions WHERE n = :session) = 'version')`;

/** An event that matches. */
export interface Entry {
  readonly seq: number;
  readonly class: string;
  /** Its row in the search index, where it was found there. */
  readonly row?: number;
}

export function isConversation(entry: Entry): boolean {
  return entry.class !== CLASSES.work;
}

/** A session's own events that fit the query's times and `is:error`: of the given entries, or else of all. */
export function fittingEntries(db: Database, session: number, query: Query, among?: readonly Entry[]): Entry[] {
  // Few events fail, so finding all that did is sooner than looking at each of many entries.
  const chosen = query.isError
    ? 'INDEXED BY failed_events WHERE failed'
    : `WHERE ${among ? 'seq IN (SELECT value FROM json_each(:seqs))' : 'true'}`;
  const rows = sql<{ seq: number; kind: EventKind }>(
    db,
    `SELECT seq, kind FROM events ${chosen} AND session = :session AND ${among ? OWN_OR_LOST : 'NOT inherited'}
       AND (:failed IS NULL OR failed = :failed)
       AND (at IS NULL OR ((:after IS NULL OR at >= :after) AND (:before IS NULL OR at < :before))) ORDER BY seq`,
  ).all({
    session,
    seqs: query.isError ? null : JSON.stringify(among?.map(({ seq }) => seq)),
    failed: query.isError === undefined ? null : Number(query.isError),
    after: query.after,
    before: query.before,
  });
  const fitting = new Set(rows.map(({ seq }) => seq));
  return among?.filter(({ seq }) => fitting.has(seq)) ?? rows.map(({ seq, kind }) => ({ seq, class: classOf(kind) }));
}
