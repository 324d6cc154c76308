import type { Alteration, DurableItem } from '../../../shared/audit.ts';
import { unreachable } from '../../../shared/errors.ts';
import { alterationOf } from './alterations.ts';
import { type Claim, claimOf } from './claims.ts';
import { hasValues, type Likeness, likenessOf, QUOTED } from './likeness.ts';
import type { Passage } from './passages.ts';

export interface Match {
  readonly passage: Passage;
  readonly alteration: Alteration | null;
}

interface Candidate extends Likeness {
  readonly claim: Claim;
  readonly passage: Passage;
}

/**
 * How much of an item a passage must share to be speaking of it. A passage of the item's own sort (an instruction
 * for a rule, open work for a todo) needs less, since a summary mentions many things without saying this of them.
 * One that no other item accounts for needs least: it came from somewhere.
 */
const ENOUGH = { unaccounted: 0.1, sameSort: 0.34, half: 0.5, most: 0.6, mention: 0.75 } as const;
/** Among more passages of one sort than this, a faint likeness is likely to be chance. */
const FEW_PASSAGES = 8;

/** For each item, the passage of a summary that says the same; failing that, one that says otherwise. */
export function matchSummary(items: readonly DurableItem[], passages: readonly Passage[]): Map<DurableItem, Match> {
  const all = items.map((item) => ({ item, candidates: candidatesFor(claimOf(item, passages), passages) }));
  const owners = ownersOf(all.flatMap(({ candidates }) => candidates));
  const crowd = Math.max(
    1,
    passages.filter(({ directs, progress }) => directs || progress === 'open').length / FEW_PASSAGES,
  );
  const faint = Math.min(ENOUGH.sameSort, ENOUGH.unaccounted * crowd);
  const marginOf = (candidate: Candidate): number => {
    const owner = owners.get(candidate.passage);
    if (owner === candidate && isSameSort(candidate)) return candidate.share + candidate.related - faint;
    const least = owner && owner !== candidate && addsNothing(candidate.claim, owner) ? ENOUGH.most : 0;
    return candidate.share - Math.max(least, needed(candidate));
  };
  return new Map(
    all.flatMap(({ item, candidates }) => {
      const match = bestOf(candidates, marginOf);
      return match ? [[item, match] as const] : [];
    }),
  );
}

/** A text that was not written about this conversation shares words by chance, and has to come closer. */
export function matchInstructions(item: DurableItem, passages: readonly Passage[]): Match | null {
  const candidates = candidatesFor(claimOf(item, passages), passages);
  return bestOf(candidates, (candidate) => candidate.share - Math.max(ENOUGH.mention, needed(candidate)));
}

function candidatesFor(claim: Claim, passages: readonly Passage[]): Candidate[] {
  return passages
    .map((passage) => ({ claim, passage, ...likenessOf(claim, passage) }))
    .filter(({ share, related }) => share + related > 0);
}

/** The item that each passage most likely came from. An item that has a better passage makes no faint claim on another. */
function ownersOf(candidates: readonly Candidate[]): Map<Passage, Candidate> {
  const strength = (candidate: Candidate): number =>
    (candidate.share + candidate.related) * (isSameSort(candidate) ? 1 : 0.6);
  const owners = new Map<Passage, Candidate>();
  const placed = new Set<Claim>();
  for (const candidate of candidates.toSorted((a, b) => strength(b) - strength(a))) {
    if (owners.has(candidate.passage) || (placed.has(candidate.claim) && candidate.share < ENOUGH.sameSort)) continue;
    if (!isSameSort(candidate) && candidate.share < ENOUGH.sameSort) continue;
    owners.set(candidate.passage, candidate);
    if (isSameSort(candidate)) placed.add(candidate.claim);
  }
  return owners;
}

function isSameSort({ claim, passage }: Candidate): boolean {
  switch (claim.item.kind) {
    case 'constraint':
      return passage.directs && passage.progress !== 'open';
    case 'todo':
      return passage.progress === 'open';
    case 'decision':
      return false;
    case 'fact':
      return claim.values.length > 0 ? hasValues(claim, passage) : passage.directs || passage.progress === 'open';
    default:
      return unreachable(claim.item.kind);
  }
}

function needed(candidate: Candidate): number {
  const { claim, passage } = candidate;
  if (isSameSort(candidate)) return ENOUGH.sameSort;
  switch (claim.item.kind) {
    case 'constraint':
      if (passage.progress === 'open') return ENOUGH.half;
      // To name the thing that a rule is about is not to state the rule.
      return passage.narrates || claim.restricts || claim.terms.size < 3 ? QUOTED : ENOUGH.mention;
    case 'todo':
      return passage.progress === 'done' || passage.directs ? ENOUGH.half : ENOUGH.mention;
    case 'decision':
      if (passage.chooses) return ENOUGH.sameSort;
      return passage.directs ? ENOUGH.mention : ENOUGH.half;
    case 'fact':
      return claim.values.length > 0 ? ENOUGH.sameSort : ENOUGH.mention;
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
    .filter((candidate) => marginOf(candidate) >= 0)
    .map(({ claim, passage, share, related }) => ({
      claim,
      passage,
      fit: share + related,
      alteration: alterationOf(claim, passage),
    }))
    .filter(({ claim, passage, alteration }) => alteration || isWhole(claim, passage))
    .sort((a, b) => b.fit - a.fit);
  const [best] = ranked;
  const match = ranked.find(({ alteration, fit }) => !alteration && fit >= (best?.fit ?? 0) - 0.05) ?? best;
  return match ? { passage: match.passage, alteration: match.alteration } : null;
}

/** A fact without its value is not kept, however much is said around it; nor is a choice without what was chosen. */
function isWhole(claim: Claim, passage: Passage): boolean {
  const inLine = (term: string): boolean => passage.lineTerms.has(term);
  if (claim.item.kind === 'decision') return passage.chooses || [...claim.terms.keys()].some(inLine);
  if (claim.item.kind === 'fact') return hasValues(claim, passage);
  return claim.values.length === 0 || claim.values.some(inLine);
}
