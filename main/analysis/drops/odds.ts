import { type Claim, RESTRICTION } from './claims.ts';
import { hasValues, type Likeness } from './likeness.ts';
import type { Passage } from './passages.ts';

export interface Candidate extends Likeness {
  readonly claim: Claim;
  readonly passage: Passage;
}

/**
 * What each sign adds to the log-odds that a passage speaks of an item and does not merely share words with it.
 * They come from a logistic regression on the development conversations (see docs/drop-report.md), rounded.
 */
const WEIGHTS = {
  base: -3.6,
  share: 3,
  related: 2.2,
  context: 1,
  converse: 1.1,
  fitsAnotherItemBetter: -3.1,
  ruleMeetsInstruction: 3.7,
  ruleMeetsNarrative: -0.9,
  bothRestrict: 1,
  banMeetsMention: -1,
  todoMeetsOpenWork: 4.4,
  otherMeetsOpenWork: 0.6,
  decision: 1.6,
  decisionMeetsChoice: 1.2,
  hasValues: 3.2,
  bothHaveFigures: 0.6,
} as const;

export type Signs = Readonly<Record<keyof typeof WEIGHTS, number>>;

export function signsOf(candidate: Candidate, hasRival: boolean): Signs {
  const { claim, passage, share, related, context, converse } = candidate;
  const { kind, inferred = false } = claim.item;
  const isOpen = passage.progress === 'open';
  // A decision that was put as a request or an obligation comes back as an instruction.
  const wasAskedFor = kind === 'decision' && /^(?:can|could) we\b|\b(?:should|must)\b/.test(claim.plain);
  const isRule = kind === 'constraint' || wasAskedFor || inferred || (kind === 'fact' && claim.values.length === 0);
  const isTodo = kind === 'todo' || inferred;
  return {
    base: 1,
    share,
    related,
    context,
    converse,
    fitsAnotherItemBetter: Number(hasRival),
    ruleMeetsInstruction: Number(isRule && passage.directs && !isOpen),
    ruleMeetsNarrative: Number(isRule && passage.narrates && !passage.directs),
    bothRestrict: Number(claim.restricts && RESTRICTION.test(passage.plain)),
    banMeetsMention: Number(isRule && claim.restricts && !passage.directs),
    todoMeetsOpenWork: Number(isTodo && isOpen),
    otherMeetsOpenWork: Number(!isTodo && isOpen),
    decision: Number(kind === 'decision'),
    decisionMeetsChoice: Number(kind === 'decision' && passage.chooses),
    hasValues: Number(claim.values.length > 0 && hasValues(claim, passage)),
    bothHaveFigures: Number(claim.values.length > 0 && /\d/.test(passage.plain)),
  };
}

export function logOdds(signs: Signs): number {
  return (Object.keys(WEIGHTS) as (keyof Signs)[]).reduce((sum, sign) => sum + WEIGHTS[sign] * signs[sign], 0);
}
