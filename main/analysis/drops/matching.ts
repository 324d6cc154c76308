import type { Alteration, DurableItem } from '../../../shared/audit.ts';
import { coverage, sharedWeight } from '../text/terms.ts';
import { alterationOf } from './alterations.ts';
import { type Claim, claimOf } from './claims.ts';
import { hasValues, likenessOf } from './likeness.ts';
import { type Candidate, logOdds, type Signs, signsOf } from './odds.ts';
import type { Passage } from './passages.ts';

export interface Match {
  readonly passage: Passage;
  readonly alteration: Alteration | null;
  /** It has no word of the item's, only words on the same topic. */
  readonly isGuess: boolean;
}

/** The length of summary that the weights were fitted on. A longer one offers more likenesses by chance. */
const USUAL_PASSAGES = 25;
/** A loss that is called kept does more harm than a false alarm. */
const MARGIN = 0.5;
/** An instruction file was not written about this conversation, so it has to hold most of an item's words. */
const SHARE_IN_INSTRUCTIONS = 0.75;
/** Of two passages whose log-odds are this close, one that agrees with the item outweighs one that does not. */
const AS_LIKELY = 0.5;

/** For each item, the passage of a summary that says the same; failing that, one that says otherwise. */
export function matchSummary(items: readonly DurableItem[], passages: readonly Passage[]): Map<DurableItem, Match> {
  const chance = Math.log(Math.max(1, passages.length / USUAL_PASSAGES));
  return new Map(
    weighAll(items, passages).flatMap(({ item, weighed }) => {
      const match = bestOf(weighed, MARGIN + chance);
      return match ? [[item, match] as const] : [];
    }),
  );
}

export function matchInstructions(item: DurableItem, passages: readonly Passage[]): Match | null {
  const weighed = weighAll([item], passages).flatMap((entry) => entry.weighed);
  return bestOf(
    weighed.filter(
      ({ share, passage, quoted }) =>
        quoted || (share >= SHARE_IN_INSTRUCTIONS && (passage.directs || item.kind !== 'constraint')),
    ),
    0,
  );
}

type Weighed = Candidate & { readonly signs: Signs };

/** Every passage that is at all like an item, with the signs for and against it. */
function weighAll(
  items: readonly DurableItem[],
  passages: readonly Passage[],
): { item: DurableItem; weighed: Weighed[] }[] {
  const all = items.map((item) => ({ item, candidates: candidatesFor(claimOf(item, passages), passages) }));
  const likeliest = new Map<Passage, { readonly claim: Claim; readonly odds: number }>();
  for (const candidate of all.flatMap(({ candidates }) => candidates)) {
    const odds = logOdds(signsOf(candidate, false));
    if (odds > (likeliest.get(candidate.passage)?.odds ?? 0))
      likeliest.set(candidate.passage, { claim: candidate.claim, odds });
  }
  const weigh = (candidate: Candidate): Weighed => ({
    ...candidate,
    signs: signsOf(candidate, isOutdone(candidate, likeliest.get(candidate.passage)?.claim)),
  });
  return all.map(({ item, candidates }) => ({ item, weighed: candidates.map(weigh) }));
}

function candidatesFor(claim: Claim, passages: readonly Passage[]): Candidate[] {
  return passages
    .map((passage) => ({ claim, passage, ...likenessOf(claim, passage) }))
    .filter(({ share, related, context }) => share + related + context > 0);
}

/** One passage can restate two items, but not with the same words. */
function isOutdone({ claim, passage }: Candidate, likeliest: Claim | undefined): boolean {
  if (!likeliest || likeliest === claim) return false;
  const own = new Map([...claim.terms].filter(([term]) => !likeliest.terms.has(term)));
  return sharedWeight(own, passage.terms) < 1;
}

function bestOf(weighed: readonly Weighed[], leastOdds: number): Match | null {
  const ranked = weighed
    .filter(({ share, signs }) => share > 0 || signs.fitsAnotherItemBetter === 0)
    .map((entry) => ({ ...entry, odds: entry.quoted ? Number.MAX_VALUE : logOdds(entry.signs) }))
    .filter((entry) => entry.odds >= leastOdds || hasSubjectOfFact(entry))
    .map((entry) => ({ ...entry, alteration: alterationOf(entry.claim, entry.passage) }))
    .filter(({ claim, passage, share, odds, alteration }) =>
      alteration ? share > 0 : odds >= leastOdds && isWhole(claim, passage),
    )
    .sort((a, b) => b.odds - a.odds);
  const [best] = ranked;
  const match = ranked.find(({ alteration, odds }) => !alteration && odds >= (best?.odds ?? 0) - AS_LIKELY) ?? best;
  return match ? { passage: match.passage, alteration: match.alteration, isGuess: match.share === 0 } : null;
}

/** A fact is known by its value, so a passage that changes the value has only the fact's other words to show. */
function hasSubjectOfFact({ claim, passage }: Candidate): boolean {
  if (claim.item.kind !== 'fact') return false;
  return coverage(new Map([...claim.terms].filter(([term]) => !claim.values.includes(term))), passage.terms) >= 0.5;
}

/** A fact or a limit without its value is not kept, however much is said around it. */
function isWhole(claim: Claim, passage: Passage): boolean {
  if (claim.item.kind === 'fact') return hasValues(claim, passage);
  return claim.values.length === 0 || claim.values.some((value) => passage.lineTerms.has(value));
}
