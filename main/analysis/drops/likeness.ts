import { sharedWeight, weightOf } from '../text/terms.ts';
import { relatedWeight } from '../text/topics.ts';
import { holdsWords } from '../text/wording.ts';
import type { Claim } from './claims.ts';
import type { Passage } from './passages.ts';

/** How alike the words of an item and a passage are. Each figure is from 0 to 1. */
export interface Likeness {
  /** The passage holds the item word for word. */
  readonly quoted: boolean;
  /** The share of the item that the passage has, in the same words or their synonyms. */
  readonly share: number;
  /** The share of the rest that it has words on the same topic for. */
  readonly related: number;
  /** How much of the item's reason and surroundings it has. */
  readonly context: number;
}

/** Words that only the rest of the passage's line has count for this much. */
const INDIRECT = 0.5;
const MANY_WORDS = 3;

export function likenessOf({ terms, asides, words }: Claim, passage: Passage): Likeness {
  const direct = sharedWeight(terms, passage.terms);
  const inLine = direct > 0 ? sharedWeight(terms, passage.lineTerms) - direct : 0;
  const whole = weightOf(terms) || 1;
  return {
    quoted: direct > 0 && holdsWords(passage.words, words),
    share: (direct + INDIRECT * inLine) / whole,
    related: relatedWeight(terms, passage.terms) / whole,
    context: Math.min(1, sharedWeight(asides, passage.terms) / MANY_WORDS),
  };
}

export function hasValues({ values }: Claim, passage: Passage): boolean {
  return values.filter((value) => passage.lineTerms.has(value)).length >= values.length * 0.6;
}
