import type { Query, Term } from '../../../shared/search/query.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { phrase } from './entries.ts';
import { titledSessions } from './titles.ts';

/** Of several terms that together found nothing, names those that are in no session at all. */
export function absentWordNotes(db: Database, query: Query): string[] {
  const { wanted } = query.terms;
  const isAbsent = (term: Term): boolean =>
    !sql(db, 'SELECT 1 FROM search WHERE search MATCH ?').get(phrase(term)) &&
    titledSessions(db, { ...query, isError: undefined, terms: { wanted: [term], unwanted: [] } }).size === 0;
  const absent = wanted.length > 1 ? wanted.filter(isAbsent) : [];
  if (absent.length === 0 || absent.length === wanted.length) return [];
  const named = absent.map(({ words }) => `“${words.join(' ')}”`).join(' or ');
  return [`No session has ${named}.`];
}
