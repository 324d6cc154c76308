import { type Query, soughtTerms } from '../../../shared/search/query.ts';
import type { Database } from '../../stores/sqlite.ts';
import type { Candidate } from './candidates.ts';
import { type Entry, fittingEntries, isConversation } from './entries.ts';
import { Matches } from './matches.ts';
import { type Relevance, relevanceAmong } from './relevance.ts';
import { inBoth, type Rows, without } from './row-sets.ts';
import { titledSessions, titledWith } from './titles.ts';
import type { WordIndex } from './word-index.ts';

const TIERS = { title: 0, conversation: 1, tools: 2, spread: 3 };

export interface Ranked {
  readonly candidate: Candidate;
  /** Best first. Only the sessions that are shown are asked. */
  readonly entries: () => readonly Entry[];
  readonly isSpread: boolean;
}

interface Scored extends Ranked {
  readonly tier: number;
  readonly score: number;
}

interface Found {
  readonly entriesOf: (candidate: Candidate) => Entry[];
  /** The first entry of the conversation, or else the first of any kind. */
  readonly leadingOf: (candidate: Candidate) => Entry | undefined;
}

function bestFirst(entries: Entry[], relevance?: Relevance): Entry[] {
  if (relevance) entries.sort((a, b) => relevance(b) - relevance(a));
  return [...entries.filter(isConversation), ...entries.filter((entry) => !isConversation(entry))];
}

function barredBy(index: WordIndex, { terms }: Query): Matches | undefined {
  return terms.unwanted.length > 0 ? new Matches(index.db, index.withAny(terms.unwanted)) : undefined;
}

/** Those with every wanted word or, without any, with a wanted file. */
function wantedRows(index: WordIndex, { terms, file }: Query): Rows {
  const [first, ...others] = terms.wanted;
  let rows = first ? index.find(first).rows : index.withAny(file.wanted, 'files');
  for (const term of others) if (rows.length > 0) rows = inBoth(rows, index.find(term).rows);
  return rows;
}

function eventsOf(db: Database, query: Query, rows: Rows): Found {
  const found = new Matches(db, rows);
  const filtersEvents = (query.after ?? query.before ?? query.isError) !== undefined;
  const fitting = ({ n, isBehind }: Candidate): Entry[] | undefined =>
    (filtersEvents || isBehind) && found.has(n) ? fittingEntries(db, n, query, found.entriesOf(n)) : undefined;
  return {
    entriesOf: (candidate) => fitting(candidate) ?? found.entriesOf(candidate.n),
    leadingOf(candidate) {
      const entries = fitting(candidate);
      return entries ? bestFirst(entries)[0] : found.leadingOf(candidate.n);
    },
  };
}

/** People remember words from several turns, and from the title. For a session that has them all: an event for each. */
function spreadFinder(index: WordIndex, query: Query): (candidate: Candidate) => Entry[] {
  const { wanted } = query.terms;
  if (wanted.length < 2) return () => [];
  const found: Found[] = [];
  const titled: Set<number>[] = [];
  const barred = barredBy(index, query);
  return (candidate) => {
    if (barred?.has(candidate.n)) return [];
    const best = new Map<number, Entry>();
    for (const [at, term] of wanted.entries()) {
      found[at] ??= eventsOf(index.db, query, index.find(term).rows);
      const entry = found[at].leadingOf(candidate);
      if (entry) {
        best.set(entry.seq, entry);
        continue;
      }
      titled[at] ??= titledWith(index.db, term, query.terms.unwanted);
      if (!titled[at].has(candidate.n)) return [];
    }
    return bestFirst([...best.values()]);
  };
}

function byWords(index: WordIndex, query: Query, candidates: readonly Candidate[]): Scored[] {
  const wanted = wantedRows(index, query);
  const found = wanted.length > 0 ? without(wanted, index.withAny(query.terms.unwanted)) : wanted;
  const { entriesOf, leadingOf } = eventsOf(index.db, query, found);
  const relevance = relevanceAmong(index, found, query.terms.wanted);
  const titled = titledSessions(index.db, query);
  const spreadOf = spreadFinder(index, query);
  const scored = candidates.map((candidate): Scored | undefined => {
    const entries = (): Entry[] => bestFirst(entriesOf(candidate), relevance);
    const first = leadingOf(candidate);
    const best = first && relevance ? entries()[0] : first;
    const tierOfBest = best && (isConversation(best) ? TIERS.conversation : TIERS.tools);
    const tier = titled.has(candidate.n) ? TIERS.title : tierOfBest;
    if (tier !== undefined)
      return { candidate, entries, isSpread: false, tier, score: (best && relevance?.(best)) ?? 0 };
    const spread = spreadOf(candidate);
    if (spread.length === 0) return undefined;
    const score = spread.filter(isConversation).length / spread.length;
    return { candidate, entries: () => spread, isSpread: true, tier: TIERS.spread, score };
  });
  return scored.filter((found) => found !== undefined);
}

/** Without words, `is:error` lists the errors, and the other operators list sessions. */
function byOperators(index: WordIndex, query: Query, candidates: readonly Candidate[]): Scored[] {
  const barred = barredBy(index, query);
  return candidates.flatMap((candidate): Scored | [] => {
    const barredHere = new Set(barred?.entriesOf(candidate.n).map(({ seq }) => seq));
    const entries = query.isError
      ? fittingEntries(index.db, candidate.n, query).filter(({ seq }) => !barredHere.has(seq))
      : [];
    const isFound = query.isError ? entries.length > 0 : barredHere.size === 0;
    return isFound ? { candidate, entries: () => entries, isSpread: false, tier: 0, score: 0 } : [];
  });
}

/** The id settles a tie, as between forks, which the order of reading must not. */
function latestFirst(a: Candidate, b: Candidate): number {
  return (b.updatedAt ?? 0) - (a.updatedAt ?? 0) || (a.id < b.id ? -1 : 1);
}

/** The sessions that match, best first. Among equals, the latest comes first. */
export function rank(index: WordIndex, query: Query, candidates: readonly Candidate[]): Ranked[] {
  const found = (soughtTerms(query).length > 0 ? byWords : byOperators)(index, query, candidates);
  return found.sort((a, b) => a.tier - b.tier || b.score - a.score || latestFirst(a.candidate, b.candidate));
}
