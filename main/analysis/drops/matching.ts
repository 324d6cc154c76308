import type { Alteration, DurableItem } from '../../../shared/audit.ts';
import { unreachable } from '../../../shared/errors.ts';
import { sharedWeight, weightOf } from '../text/terms.ts';
import { holdsWords } from '../text/wording.ts';
import { alterationOf, RESTRICTION } from './alterations.ts';
import { type Claim, claimOf } from './claims.ts';
import type { Passage } from './passages.ts';

export interface Match {
  readonly passage: Passage;
  readonly alteration: Alteration | null;
}

interface Candidate {
  readonly claim: Claim;
  readonly passage: Passage;
  readonly share: number;
}

/**
 * How much of an item a passage must share to be speaking of it. A passage of the item's own sort (an instruction
 * for a rule, open work for a todo) needs less, since a summary mentions many things without saying this of them,
 * and one that is listed as such and that no other item accounts for needs least: it came from somewhere.
 */
const ENOUGH = { unaccounted: 0.12, sameSort: 0.34, neutral: 0.5, mostOfIt: 0.6, mention: 0.75, quoted: 2 } as const;
/** Words that the rest of the line, or the item's own reason, brings in count for this much. */
const INDIRECT = 0.5;

/** For each item, the passage of a summary that says the same; failing that, one that says otherwise. */
export function matchSummary(items: readonly DurableItem[], passages: readonly Passage[]): Map<DurableItem, Match> {
  const all = items.map((item) => candidatesFor(claimOf(item, passages), passages));
  const owners = new Map<Passage, Candidate>();
  for (const candidate of all.flat()) {
    if (candidate.share > (owners.get(candidate.passage)?.share ?? 0)) owners.set(candidate.passage, candidate);
  }
  return new Map(
    all.flatMap((candidates) => {
      const margin = (candidate: Candidate): number =>
        candidate.share - needed(candidate, owners.get(candidate.passage));
      const match = bestOf(candidates, margin);
      return match && candidates[0] ? [[candidates[0].claim.item, match] as const] : [];
    }),
  );
}

/** A text that was not written about this conversation shares words by chance, and has to come closer. */
export function matchInstructions(item: DurableItem, passages: readonly Passage[]): Match | null {
  const candidates = candidatesFor(claimOf(item, passages), passages);
  return bestOf(candidates, (candidate) => candidate.share - Math.max(ENOUGH.mention, needed(candidate, undefined)));
}

function candidatesFor(claim: Claim, passages: readonly Passage[]): Candidate[] {
  return passages
    .map((passage) => ({ claim, passage, share: shareOf(claim, passage) }))
    .filter(({ share }) => share > 0);
}

function shareOf({ terms, asides, words, rejected, item }: Claim, passage: Passage): number {
  if (holdsWords(passage.words, words)) return ENOUGH.quoted;
  const direct = sharedWeight(terms, passage.terms);
  const aside = sharedWeight(asides, passage.terms);
  if (direct === 0)
    return item.kind === 'decision' && rejected.size > 0
      ? sharedWeight(rejected, passage.terms) / weightOf(rejected) / 1.5
      : Math.min(0.2, aside / 8);
  const indirect = sharedWeight(terms, passage.lineTerms) - direct + Math.min(aside, direct * 2);
  // A long, chatty sentence is restated by a short one that says nothing else.
  const converse =
    direct >= 1.5 && passage.listed ? (0.7 * sharedWeight(passage.terms, terms)) / weightOf(passage.terms) : 0;
  return Math.max((direct + INDIRECT * indirect) / weightOf(terms), converse);
}

function needed({ claim, passage, share }: Candidate, owner: Candidate | undefined): number {
  const isOwner = owner?.claim === claim;
  const least = owner && !isOwner && share < ENOUGH.neutral && addsNothing(claim, owner) ? ENOUGH.neutral : 0;
  return Math.max(
    least,
    neededBySort(claim, passage, isOwner && passage.listed ? ENOUGH.unaccounted : ENOUGH.sameSort),
  );
}

function neededBySort(claim: Claim, passage: Passage, ofSameSort: number): number {
  switch (claim.item.kind) {
    case 'constraint':
      if (passage.directs) return passage.progress === 'open' ? ENOUGH.neutral : ofSameSort;
      // To name the thing that a rule is about is not to state the rule.
      if (passage.narrates || (RESTRICTION.test(claim.plain) && !RESTRICTION.test(passage.plain))) return ENOUGH.quoted;
      return ENOUGH.mention;
    case 'todo':
      if (passage.progress === 'open') return ofSameSort;
      return passage.progress === 'done' ? ENOUGH.neutral : ENOUGH.mention;
    case 'decision':
      return passage.chooses ? ENOUGH.sameSort : passage.listed ? ENOUGH.mention : ENOUGH.mostOfIt;
    case 'fact':
      if (claim.values.length === 0) return passage.listed ? ofSameSort : ENOUGH.mostOfIt;
      return hasValues(claim, passage) ? ENOUGH.unaccounted : ENOUGH.sameSort;
    default:
      return unreachable(claim.item.kind);
  }
}

/** All that the passage shares with this item, it shares with one that fits it better. */
function addsNothing(claim: Claim, owner: Candidate): boolean {
  return [...claim.terms.keys()].every((term) => !owner.passage.terms.has(term) || owner.claim.terms.has(term));
}

function bestOf(candidates: readonly Candidate[], marginOf: (candidate: Candidate) => number): Match | null {
  const ranked = candidates
    .map((candidate) => ({ ...candidate, margin: marginOf(candidate) }))
    .filter(({ margin }) => margin >= 0)
    .map((candidate) => ({ ...candidate, alteration: alterationOf(candidate.claim, candidate.passage) }))
    .filter(({ claim, passage, alteration }) => alteration || isWhole(claim, passage))
    .sort((a, b) => b.margin - a.margin);
  const [best] = ranked;
  const match = ranked.find(({ alteration, margin }) => !alteration && margin >= (best?.margin ?? 0) - 0.05) ?? best;
  return match ? { passage: match.passage, alteration: match.alteration } : null;
}

/** A fact without its value is not kept, however much is said around it; nor is a choice without what was chosen. */
function isWhole(claim: Claim, passage: Passage): boolean {
  if (claim.item.kind === 'decision') return sharedWeight(claim.terms, passage.lineTerms) > 0 || passage.chooses;
  return claim.item.kind === 'fact'
    ? hasValues(claim, passage)
    : claim.values.length === 0 || claim.values.some((value) => passage.lineTerms.has(value));
}

function hasValues({ values }: Claim, passage: Passage): boolean {
  return values.filter((value) => passage.lineTerms.has(value)).length >= values.length * 0.6;
}
