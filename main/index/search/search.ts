import { isFailure } from '../../../shared/events.ts';
import { type Matcher, marksIn, termMatcher } from '../../../shared/search/marks.ts';
import { asksForSomething, parseQuery, type Query, soughtTerms } from '../../../shared/search/query.ts';
import type { SearchHit, SearchRequest, SearchResults, SessionHits } from '../../../shared/search/results.ts';
import { typeOf } from '../../../shared/timeline.ts';
import type { Database } from '../../stores/sqlite.ts';
import { type IndexedSession, publicSession, sessionInRow } from '../query/sessions.ts';
import { absentWordNotes } from './absent-words.ts';
import { bodyReader } from './bodies.ts';
import { type CandidateFilter, candidatesFor } from './candidates.ts';
import { withCommonWordFinished } from './common-word.ts';
import { type Entry, isConversation } from './entries.ts';
import { searchProgress } from './fill.ts';
import { withOtherForms } from './other-forms.ts';
import { type Censor, passagesOf } from './passages.ts';
import { type Ranked, rank } from './rank.ts';
import { snippetOf } from './snippet.ts';
import { WordIndex } from './word-index.ts';

interface Sought {
  readonly match: Matcher;
  readonly terms: number;
  readonly censor: Censor | undefined;
}

export function searchSessions(
  db: Database,
  request: Omit<SearchRequest, 'redacts'>,
  now: number,
  censor?: Censor,
): SearchResults {
  const { query: text, limit, hitsPerSession, ...filter } = request;
  const index = new WordIndex(db);
  const { query, ranked, formsNote } = rankAsTypedOrInOtherForms(index, parseQuery(text, now), filter);
  const terms = soughtTerms(query);
  const sought = { match: termMatcher(terms), terms: terms.length, censor };
  const sessions = ranked.slice(0, limit).map(({ candidate, isSpread, ...found }): SessionHits => {
    const entries = found.entries();
    const session = sessionInRow(db, candidate.n);
    const title = censor?.(session.title) ?? session.title;
    return {
      session: { ...publicSession(session), title },
      titleMarks: marksIn(title, sought.match),
      isSpread,
      matches: entries.length,
      hits: hitsOf(db, session, entries.slice(0, hitsPerSession), sought),
    };
  });
  const indexed = searchProgress(db);
  // A caller that may see only some projects must learn nothing of the words in others.
  const canExplain = ranked.length === 0 && indexed.done === indexed.total && !filter.projects;
  const notes = [
    ...query.notes,
    ...(formsNote ? [formsNote] : []),
    ...(canExplain ? absentWordNotes(index, query) : []),
  ];
  const otherForms = formsNote ? terms.map(({ words, isPrefix }) => ({ words, isPrefix })) : undefined;
  return { sessions, total: ranked.length, notes, indexed, ...(otherForms && { otherForms }) };
}

/** `query` is the last that was tried. `formsNote` is given where only other forms found something. */
function rankAsTypedOrInOtherForms(
  index: WordIndex,
  parsed: Query,
  filter: CandidateFilter,
): { query: Query; ranked: Ranked[]; formsNote?: string } {
  const query = withCommonWordFinished(index, parsed);
  if (!asksForSomething(query)) return { query, ranked: [] };
  const candidates = candidatesFor(index, query, filter);
  const asTyped = rank(index, query, candidates);
  const wider = asTyped.length === 0 ? withOtherForms(query) : undefined;
  if (!wider) return { query, ranked: asTyped };
  const ranked = rank(index, wider.query, candidates);
  return { query: wider.query, ranked, ...(ranked.length > 0 && { formsNote: wider.note }) };
}

function hitsOf(db: Database, session: IndexedSession, entries: readonly Entry[], sought: Sought): SearchHit[] {
  const eventAt = bodyReader(db, session.n);
  const hitOf = (entry: Entry): SearchHit => {
    const { seq } = entry;
    const event = eventAt(seq);
    const { body } = event;
    return {
      seq,
      type: typeOf(body),
      isConversation: isConversation(entry),
      failed: isFailure(body),
      at: body.at,
      ...snippetOf(passagesOf(event, session.cwd, sought.censor), sought.match, sought.terms),
    };
  };
  const hits = new Map(entries.toSorted((a, b) => a.seq - b.seq).map((entry) => [entry, hitOf(entry)]));
  return entries.flatMap((entry) => hits.get(entry) ?? []);
}
