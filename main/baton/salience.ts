import type { BatonCategory } from '../../shared/baton.ts';
import type { Hider } from '../analysis/redaction/known-secrets.ts';
import { type Candidate, candidateId } from './candidate.ts';
import { line, safe } from './markdown.ts';
import type { Reading } from './reading.ts';
import { countTokens } from './tokens.ts';

type Worth =
  { readonly pinned: number } | { readonly weight: number; readonly timeless?: true; readonly most?: number };

/** A one-line item has a log2(tokens + 2) of about 4.5, and a page of code about 9. */
const WORTH: Readonly<Record<BatonCategory, Worth>> = {
  rule: { pinned: 100 },
  unresolved: { pinned: 95 },
  reverted: { pinned: 88 },
  goal: { weight: 9, timeless: true, most: 99 },
  next: { weight: 9, timeless: true, most: 99 },
  'cut-off': { weight: 9, timeless: true, most: 99 },
  opening: { weight: 6, timeless: true },
  'possible-rule': { weight: 3.6, timeless: true },
  report: { weight: 6.5 },
  task: { weight: 4.2 },
  todo: { weight: 3.6 },
  decision: { weight: 3.6 },
  fact: { weight: 3.2 },
  command: { weight: 2.6 },
  status: { weight: 4.6 },
  files: { weight: 4.4 },
  diff: { weight: 4.2 },
  exchange: { weight: 4 },
  summary: { weight: 7 },
  skeleton: { weight: 3.8 },
};

/** An item counts half once this many events have followed it, and a third after twice as many. */
const HALF_AGE = 120;
/** However short it is, nothing but the goal and the next step outranks a failed attempt. */
const BELOW_ATTEMPTS = 87;
const LABEL_LENGTH = 200;

export interface Form {
  readonly text: string;
  readonly tokens: number;
}

/** A candidate that is redacted, counted and ranked. */
export interface Scored extends Pick<Candidate, 'category' | 'label' | 'place' | 'repeats'> {
  readonly id: string;
  readonly salience: number;
  /** The whole first. */
  readonly forms: readonly [Form, ...Form[]];
}

export function salienceOf(category: BatonCategory, facts: { holds: number; age: number; tokens: number }): number {
  const worth = WORTH[category];
  if ('pinned' in worth) return worth.pinned;
  const decay = worth.timeless ? 1 : 1 / (1 + facts.age / HALF_AGE);
  return Math.min(
    worth.most ?? BELOW_ATTEMPTS,
    Math.round((100 * worth.weight * facts.holds * decay) / Math.log2(facts.tokens + 2)),
  );
}

function formOf(markdown: string): Form {
  const text = safe(markdown);
  return { text, tokens: countTokens(text) };
}

/** Every candidate's text passes through here, which is what redacts the baton. Repeats are dropped. */
export function score(candidates: readonly Candidate[], { history, positionOf }: Reading, hide: Hider): Scored[] {
  const distinct = new Map(candidates.map((candidate) => [candidateId(candidate), candidate]));
  return [...distinct].map(([id, { category, label, text, shorter, place, holds = 1, repeats }]) => {
    const whole = formOf(hide(text));
    const age = place ? history.length - 1 - positionOf(place) : 0;
    return {
      id,
      category,
      label: line(hide(label), LABEL_LENGTH),
      place,
      repeats,
      salience: salienceOf(category, { holds, age, tokens: whole.tokens }),
      forms: shorter && shorter.length < text.length ? [whole, formOf(hide(shorter))] : [whole],
    };
  });
}
