import type { Query, Term } from '../../../shared/search/query.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { CONVERSATION_KINDS } from './event-texts.ts';
import { entryId, seqOfEntry, sessionOfEntry } from './schema.ts';

/** The ids of matching entries, by session. */
export type Entries = Map<number, number[]>;

/** A word holds only letters and digits, so nothing that the user typed reaches FTS5's own syntax. */
export function phrase({ words, isPrefix }: Term): string {
  return `"${words.join(' ')}"${isPrefix ? '*' : ''}`;
}

export function anyOf(terms: readonly Term[]): string {
  return `(${terms.map(phrase).join(' OR ')})`;
}

export function inFiles(terms: readonly Term[]): string {
  return `file : ${anyOf(terms)}`;
}

export function without(expression: string, unwanted: readonly Term[]): string {
  return unwanted.length > 0 ? `(${expression}) NOT ${anyOf(unwanted)}` : expression;
}

export function matchingEntries(db: Database, expression: string): Entries {
  const ids = sql<number>(db, 'SELECT rowid FROM search WHERE search MATCH ?').pluck().all(expression);
  const entries: Entries = new Map();
  for (const id of ids) {
    const session = sessionOfEntry(id);
    if (!entries.get(session)?.push(id)) entries.set(session, [id]);
  }
  return entries;
}

/** Higher is better. A whole word counts twice, and so comes before one that merely begins alike. */
export function relevanceOf(db: Database, terms: readonly Term[]): Map<number, number> {
  const each = terms.map((term) => anyOf(term.isPrefix ? [term, { ...term, isPrefix: false }] : [term]));
  const query = sql<[number, number]>(db, 'SELECT rowid, -bm25(search, 1, 3, 3) FROM search WHERE search MATCH ?');
  return new Map(query.raw().all(each.join(' AND ')));
}

/** A session's own events that fit the query's times and `is:error`: of the given entries, or else of all. */
export function fittingEntries(db: Database, session: number, query: Query, among?: readonly number[]): number[] {
  const rows = sql<[seq: number, isConversation: number]>(
    db,
    `SELECT seq, kind IN (${CONVERSATION_KINDS.map((kind) => `'${kind}'`).join()}) FROM events
     WHERE session = :session AND NOT inherited ${among ? 'AND seq IN (SELECT value FROM json_each(:seqs))' : ''}
       AND (:failed IS NULL OR failed = :failed)
       AND (at IS NULL OR ((:after IS NULL OR at >= :after) AND (:before IS NULL OR at < :before)))`,
  )
    .raw()
    .all({
      session,
      seqs: JSON.stringify(among?.map(seqOfEntry)),
      failed: query.isError === undefined ? null : Number(query.isError),
      after: query.after,
      before: query.before,
    });
  return rows.map(([seq, isConversation]) => entryId(session, seq, isConversation === 1));
}
