import type { FoundInSession, SearchRequest, SearchResults } from '../../../shared/search/results.ts';
import { readIndex } from '../../index/database.ts';
import { getSession } from '../../index/query/sessions.ts';
import { type FillProgress, fillSearch, type Slicing } from '../../index/search/fill.ts';
import { findInSession } from '../../index/search/find.ts';
import { searchSessions } from '../../index/search/search.ts';
import type { Context } from '../context.ts';

export function searchStep({ index }: Context, slicing: Slicing): FillProgress {
  return fillSearch(index, slicing);
}

/** Searches what is indexed so far. To search all, run `SEARCH_STAGE` first. */
export async function search({ index }: Context, { redacts, ...request }: SearchRequest): Promise<SearchResults> {
  const rules = redacts ? await import('../../analysis/redaction/redact.ts') : undefined;
  const censor = rules && ((text: string): string => rules.redact(text).text);
  return readIndex(index, () => searchSessions(index, request, Date.now(), censor));
}

export function find({ index }: Context, input: { id: string; text: string }): FoundInSession {
  return readIndex(index, () => findInSession(index, getSession(index, input.id), input.text));
}
