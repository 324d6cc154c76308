import type { Term } from '../../../shared/search/query.ts';
import type { Entry } from './entries.ts';
import type { Rows } from './row-sets.ts';
import { CLASSES } from './schema.ts';
import type { WordIndex } from './word-index.ts';

/** Words that match more events than this say little about which is meant. */
export const MOST_SCORED = 5000;

/** The usual constants of BM25. */
const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;
/** For a word that is in over half of all events, where the formula would turn negative. */
const LEAST_RARITY = 1e-6;

/** Higher is better. */
export type Relevance = (entry: Entry) => number;

/**
 * A whole word counts twice, and so comes before one that merely begins alike. Where very many events have such a
 * beginning, the longer words count for nothing.
 */
function scoredTerms(index: WordIndex, term: Term): Term[] {
  if (!term.isPrefix) return [term];
  const whole = { ...term, isPrefix: false };
  return [index.find(term).rows.length > MOST_SCORED ? whole : term, whole];
}

/** BM25 of each of the `found` rows. */
export function scoresOf(index: WordIndex, found: Rows, terms: readonly Term[]): Float64Array {
  const scores = new Float64Array(found.length);
  for (const term of terms) {
    const { rows, counts, lengths } = index.find(term);
    const rarity = Math.max(LEAST_RARITY, Math.log((index.events - rows.length + 0.5) / (rows.length + 0.5)));
    let at = 0;
    found.forEach((row, place) => {
      while (at < rows.length && (rows[at] ?? 0) < row) at++;
      if (rows[at] !== row) return;
      const count = counts[at] ?? 0;
      const length = 1 - LENGTH_SHARE + (LENGTH_SHARE * (lengths[at] ?? 0)) / index.meanLength;
      scores[place] = (scores[place] ?? 0) + (rarity * count * (SATURATION + 1)) / (count + SATURATION * length);
    });
  }
  return scores;
}

/** Of the `found` rows, which have all the terms. Undefined where they are too few or too many to score. */
export function relevanceAmong(index: WordIndex, found: Rows, terms: readonly Term[]): Relevance | undefined {
  if (terms.length === 0 || found.length < 2 || found.length > MOST_SCORED) return undefined;
  const scores = scoresOf(
    index,
    found,
    terms.flatMap((term) => scoredTerms(index, term)),
  );
  const byRow = new Map<number | undefined, number>(Array.from(scores, (score, place) => [found[place], score]));
  return (entry) => (byRow.get(entry.row) ?? 0) * (entry.class === CLASSES.said ? 1.5 : 1);
}
