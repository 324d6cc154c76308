import { useEffect, useMemo } from 'react';
import { type Matcher, termMatcher } from '../../shared/search/marks.ts';
import { parseQuery, soughtTerms, type Term } from '../../shared/search/query.ts';
import type { SearchResults } from '../../shared/search/results.ts';
import { createStore } from '../ui/store.ts';

/** Only the results tell whether a query was found in other forms, and the timeline must highlight those. */
const foundInOtherForms = createStore<{ readonly query: string; readonly terms: readonly Term[] } | null>(null);

/** `results` are those of this very query, or undefined while they load. */
export function useShareOtherForms(query: string, results: SearchResults | undefined): void {
  const isLoaded = results !== undefined;
  const terms = results?.otherForms;
  useEffect(() => {
    if (isLoaded) foundInOtherForms.set(terms ? { query, terms } : null);
  }, [query, isLoaded, terms]);
}

/** Finds what the list's search found. */
export function useSearchMatcher(query: string | undefined): Matcher | undefined {
  const found = foundInOtherForms.use();
  const otherForms = found?.query === query ? found?.terms : undefined;
  return useMemo(
    () => (query ? termMatcher(otherForms ?? soughtTerms(parseQuery(query, Date.now()))) : undefined),
    [query, otherForms],
  );
}
