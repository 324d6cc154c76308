import type { FoundInSession, SearchRequest, SearchResults } from '../../../shared/search/results.ts';
import type { Progress } from '../../../shared/status.ts';
import { readIndex } from '../../index/database.ts';
import { getSession } from '../../index/query/sessions.ts';
import { fillSearch } from '../../index/search/fill.ts';
import { findInSession } from '../../index/search/find.ts';
import { searchSessions } from '../../index/search/search.ts';
import type { Context } from '../context.ts';

export function searchStep({ index }: Context, _input: null): Progress {
  return fillSearch(index);
}

/** Searches what is indexed so far. To search all, run `SEARCH_STAGE` first. */
export function search({ index }: Context, request: SearchRequest): SearchResults {
  return readIndex(index, () => searchSessions(index, request, Date.now()));
}

export function find({ index }: Context, input: { id: string; text: string }): FoundInSession {
  return readIndex(index, () => findInSession(index, getSession(index, input.id), input.text));
}
