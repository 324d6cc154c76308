import type { Query } from '../../../shared/search/query.ts';
import type { WordIndex } from './word-index.ts';

export const COMMON_EVENTS = 20_000;

/**
 * A lone word that is in this many events as it stands is taken as finished. Its longer forms would add little
 * to so many results.
 */
export function withCommonWordFinished(index: WordIndex, query: Query): Query {
  const [term, ...others] = query.terms.wanted;
  if (!term?.isUnfinished || term.words.length > 1 || others.length > 0) return query;
  const finished = { ...term, isPrefix: false, isUnfinished: false };
  return index.find(finished).rows.length >= COMMON_EVENTS
    ? { ...query, terms: { ...query.terms, wanted: [finished] } }
    : query;
}
