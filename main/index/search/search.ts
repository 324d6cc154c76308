import { isFailure } from '../../../shared/events.ts';
import { type Matcher, marksIn, termMatcher } from '../../../shared/search/marks.ts';
import { asksForSomething, parseQuery, soughtTerms } from '../../../shared/search/query.ts';
import type { SearchHit, SearchRequest, SearchResults, SessionHits } from '../../../shared/search/results.ts';
import type { Database } from '../../stores/sqlite.ts';
import { getSession, type IndexedSession, publicSession } from '../query/sessions.ts';
import { bodyReader } from './bodies.ts';
import { candidatesFor } from './candidates.ts';
import { type Entry, isConversation } from './entries.ts';
import { searchProgress } from './fill.ts';
import { passagesOf } from './passages.ts';
import { rank } from './rank.ts';
import { snippetOf } from './snippet.ts';

interface Sought {
  readonly match: Matcher;
  readonly terms: number;
}

export function searchSessions(db: Database, request: SearchRequest, now: number): SearchResults {
  const { query: text, limit, hitsPerSession, ...filter } = request;
  const query = parseQuery(text, now);
  const ranked = asksForSomething(query) ? rank(db, query, candidatesFor(db, query, filter)) : [];
  const terms = soughtTerms(query);
  const sought = { match: termMatcher(terms), terms: terms.length };
  const sessions = ranked.slice(0, limit).map(({ candidate, entries, isSpread }): SessionHits => {
    const session = getSession(db, candidate.id);
    return {
      session: publicSession(session),
      titleMarks: marksIn(session.title, sought.match),
      isSpread,
      matches: entries.length,
      hits: hitsOf(db, session, entries.slice(0, hitsPerSession), sought),
    };
  });
  return { sessions, total: ranked.length, notes: query.notes, indexed: searchProgress(db) };
}

function hitsOf(db: Database, session: IndexedSession, entries: readonly Entry[], sought: Sought): SearchHit[] {
  const eventAt = bodyReader(db, session.n);
  const hitOf = (entry: Entry): SearchHit => {
    const { seq } = entry;
    const event = eventAt(seq);
    const { body } = event;
    return {
      seq,
      type: body.kind === 'tool' ? body.tool.action : body.kind,
      isConversation: isConversation(entry),
      failed: isFailure(body),
      at: body.at,
      ...snippetOf(passagesOf(event, session.cwd), sought.match, sought.terms),
    };
  };
  const hits = new Map(entries.toSorted((a, b) => a.seq - b.seq).map((entry) => [entry, hitOf(entry)]));
  return entries.flatMap((entry) => hits.get(entry) ?? []);
}
