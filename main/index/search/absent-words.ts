import type { Query, TypedTerm } from '../../../shared/search/query.ts';
import { oneLine } from '../../../shared/text.ts';
import { titledWith } from './titles.ts';
import type { WordIndex } from './word-index.ts';

function nameOf({ words, typed }: TypedTerm): string {
  return `the ${words.length > 1 ? 'phrase' : 'word'} “${oneLine(typed, 80)}”`;
}

/** Of several terms that together found nothing, names those that are in no session at all. */
export function absentWordNotes(index: WordIndex, query: Query): string[] {
  const { wanted } = query.terms;
  const isAbsent = (term: TypedTerm): boolean =>
    index.find(term).rows.length === 0 && titledWith(index.db, term).size === 0;
  const absent = wanted.length > 1 ? wanted.filter(isAbsent) : [];
  if (absent.length === 0 || absent.length === wanted.length) return [];
  const distinct = absent.filter((term) => term === absent.find(({ words }) => words.join() === term.words.join()));
  return [`No session has ${distinct.map(nameOf).join(' or ')}.`];
}
