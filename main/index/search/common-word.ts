import type { Query } from '../../../shared/search/query.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { phrase } from './entries.ts';

export const COMMON_EVENTS = 20_000;

/**
 * A lone word that is in this many events as it stands is taken as finished. Looking for its longer forms too would
 * take four times as long, and add little to so many results.
 */
export function withCommonWordFinished(db: Database, query: Query): Query {
  const [term, ...others] = query.terms.wanted;
  if (!term?.isUnfinished || term.words.length > 1 || others.length > 0) return query;
  const finished = { ...term, isPrefix: false, isUnfinished: false };
  const lastNeeded = sql(db, `SELECT 1 FROM search WHERE search MATCH ? LIMIT 1 OFFSET ${COMMON_EVENTS - 1}`);
  return lastNeeded.get(phrase(finished)) ? { ...query, terms: { ...query.terms, wanted: [finished] } } : query;
}
