import type { Alteration, DurableItem } from '../../../shared/audit.ts';
import { sharedWeight, type Terms, termsOf, weightOf } from '../text/terms.ts';
import { bareWords, holdsWords } from '../text/wording.ts';
import { alterationOf } from './alterations.ts';
import type { Passage } from './passages.ts';

export interface Match {
  readonly passage: Passage;
  readonly alteration: Alteration | null;
}

/**
 * How much of an item a passage must share to be speaking of it. A passage of the item's own sort (an instruction
 * for a rule, open work for a todo) needs less, since a summary mentions many things without saying this of them.
 */
const ENOUGH = { sameSort: 0.34, neutral: 0.5, mention: 0.75 } as const;
/** Words that the rest of the line, or the item's own reason, brings in count for this much. */
const INDIRECT = 0.5;

/**
 * The passage that says what the item says; failing that, one that says something else of the same matter.
 * A text that was not written about this conversation shares words by chance, and has to come closer.
 */
export function findMatch(
  item: DurableItem,
  passages: readonly Passage[],
  source: 'summary' | 'unrelated' = 'summary',
): Match | null {
  const terms = byRarity(termsOf(item.gist), passages);
  const asides = new Map([...termsOf(item.text)].filter(([term]) => !terms.has(term)));
  const words = bareWords(item.gist);
  const candidates = passages
    .map((passage) => {
      const share = holdsWords(passage.words, words) ? 2 : shareOf(terms, asides, passage);
      return { passage, margin: share - (source === 'summary' ? needed(item, passage) : ENOUGH.mention) };
    })
    .filter(({ margin }) => margin >= 0)
    .sort((a, b) => b.margin - a.margin)
    .map(({ passage, margin }) => ({ passage, margin, alteration: alterationOf(item, terms, passage) }));
  const [best] = candidates;
  if (!best) return null;
  const match = candidates.find(({ alteration, margin }) => !alteration && margin >= best.margin - 0.05) ?? best;
  return match.alteration || keepsValue(item, terms, match.passage) ? match : null;
}

/** A word that runs through the whole summary is its topic, and proves little about one item. */
function byRarity(terms: Terms, passages: readonly Passage[]): Terms {
  return new Map(
    [...terms].map(([term, weight]) => {
      const uses = passages.filter((passage) => passage.terms.has(term)).length;
      return [term, weight / Math.sqrt(Math.max(1, uses - 1))];
    }),
  );
}

function shareOf(terms: Terms, asides: Terms, passage: Passage): number {
  const direct = sharedWeight(terms, passage.terms);
  if (direct === 0) return 0;
  const indirect = sharedWeight(terms, passage.lineTerms) - direct + sharedWeight(asides, passage.terms);
  return (direct + INDIRECT * indirect) / weightOf(terms);
}

function needed({ kind }: DurableItem, passage: Passage): number {
  if (kind === 'constraint') return passage.directs ? ENOUGH.sameSort : ENOUGH.mention;
  if (kind === 'todo')
    return passage.progress === 'open' ? ENOUGH.sameSort : passage.progress ? ENOUGH.neutral : ENOUGH.mention;
  return kind === 'decision' ? ENOUGH.neutral : ENOUGH.sameSort;
}

/** A fact without its value is not kept, however much is said around it. */
function keepsValue({ kind }: DurableItem, terms: Terms, passage: Passage): boolean {
  if (kind !== 'fact' && kind !== 'constraint') return true;
  const values = [...terms.keys()].filter((term) => (kind === 'fact' ? /[\d_/.@]/ : /^[\d.]+$/).test(term));
  return values.length === 0 || values.some((value) => passage.lineTerms.has(value));
}
