import { coverage, sharedWeight, weightOf } from '../text/terms.ts';
import { topicsOf } from '../text/topics.ts';
import { holdsWords } from '../text/wording.ts';
import type { Claim } from './claims.ts';
import type { Passage } from './passages.ts';

export interface Likeness {
  /** How much of the item the passage has, in the same words or their synonyms. */
  readonly share: number;
  /** How much of the rest it has words on the same topic for. */
  readonly related: number;
}

/** The share of a passage that holds the item word for word: more than any paraphrase reaches. */
export const QUOTED = 2;
/** Words that the rest of the line, the item's reason or a common topic brings in count for this much. */
const INDIRECT = 0.5;

export function likenessOf(claim: Claim, passage: Passage): Likeness {
  if (holdsWords(passage.words, claim.words)) return { share: QUOTED, related: 0 };
  return {
    share: shareOf(claim, passage),
    related: passage.directs || passage.progress === 'open' ? relatedShare(claim, passage) : 0,
  };
}

export function hasValues({ values }: Claim, passage: Passage): boolean {
  return values.filter((value) => passage.lineTerms.has(value)).length >= values.length * 0.6;
}

function shareOf({ terms, asides, rejected, item }: Claim, passage: Passage): number {
  const direct = sharedWeight(terms, passage.terms);
  const aside = item.kind === 'constraint' && !passage.directs ? 0 : sharedWeight(asides, passage.terms);
  if (direct === 0) {
    // A passage that names only the option turned down may have put it in the chosen one's place.
    return item.kind === 'decision' && rejected.size > 0
      ? coverage(rejected, passage.terms) * INDIRECT
      : Math.min(0.25, aside / 8);
  }
  const indirect = sharedWeight(terms, passage.lineTerms) - direct + Math.min(aside, direct * 2);
  // A long, chatty sentence is restated by a short one that says nothing else.
  const converse =
    direct >= 1.5 && (passage.directs || passage.progress === 'open') ? 0.7 * coverage(passage.terms, terms) : 0;
  return Math.max((direct + INDIRECT * indirect) / weightOf(terms), converse);
}

function relatedShare({ terms, asides }: Claim, passage: Passage): number {
  const topics = new Set([...passage.terms.keys()].filter((term) => !terms.has(term)).flatMap(topicsOf));
  let related = 0;
  for (const [term, weight] of terms) {
    if (!passage.terms.has(term) && topicsOf(term).some((topic) => topics.has(topic))) related += weight;
  }
  const inAside = [...asides.keys()].some((term) => topicsOf(term).some((topic) => topics.has(topic)));
  return (INDIRECT * related) / (weightOf(terms) || 1) + (inAside ? 0.04 : 0);
}
