import type { Alteration, DurableItem, StatedKind } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { chancesOf, logOdds, type Weights } from '../text/weights.ts';
import { departureOf, PERMISSION } from './alterations.ts';
import { type Claim, claimOf, RESTRICTION } from './claims.ts';
import { hasValues, likenessOf } from './likeness.ts';
import fitted from './match-weights.json' with { type: 'json' };
import { type Passage, sortOf } from './passages.ts';
import { type Candidate, candidatesInTurn, wordingSigns } from './signs.ts';

export interface Match {
  readonly passage: Passage;
  readonly alteration: Alteration | null;
  /** The share of the item's words that it has. With none, it is only on the same topic. */
  readonly share: number;
}

const WEIGHTS: Readonly<Record<'pair' | 'wording' | StatedKind, Weights>> = fitted;
/** The summaries that the weights were fitted on seldom have more passages of one sort. */
const USUAL_PASSAGES = { plan: 3, instruction: 7, other: 10 } as const;
/** An instruction file was not written about this conversation, so it has to hold most of an item's words. */
const SHARE_IN_INSTRUCTIONS = 0.75;
/** What holding an item word for word adds to a passage's log-odds. */
const QUOTED_ODDS = 10;
const NEGLIGIBLE = 0.02;
/**
 * The chance that a restatement or an alteration needs, by cross-validation. Calling a possible item lost is two guesses,
 * so it needs less to count as kept. A passage with none of the item's words needs more.
 */
const LEAST_CHANCE = { kept: 0.52, possibleKept: 0.35, sameTopic: 0.65, altered: 0.4 } as const;
const LEAST_OF_ALL = Math.min(...Object.values(LEAST_CHANCE));

/** For each item, the passage of a summary that says the same; failing that, one that says otherwise. */
export function matchSummary(
  items: readonly DurableItem[],
  passages: readonly Passage[],
  history: readonly HistoryEvent[],
): Map<DurableItem, Match> {
  const leastOdds = chanceLikenessIn(passages);
  const wordings = new Map(passages.map((passage) => [passage, wordingOdds(passage)]));
  const oddsOf = ({ claim, passage, quoted, signs }: Candidate): number => {
    const odds = logOdds(signs, WEIGHTS.pair) + (wordings.get(passage)?.[claim.item.kind] ?? 0);
    return odds - leastOdds(passage) + (quoted ? QUOTED_ODDS : 0);
  };
  const matches = new Map<DurableItem, Match>();
  for (const all of candidatesInTurn(items, passages, history)) {
    const candidates = all.filter(({ claim, passage }) => !onlyMentions(claim, passage));
    const chances = chancesOf([...candidates.map(oddsOf), 0]);
    const best = bestOf(candidates.map((candidate, at) => ({ ...candidate, chance: chances[at] ?? 0 })));
    if (best) matches.set(best.claim.item, best);
  }
  return matches;
}

/** The passage of an instruction file that says the same as an item. */
export function matchInstructions(item: DurableItem, passages: readonly Passage[]): Passage | undefined {
  const claim = claimOf(item, passages);
  return passages.find((passage) => {
    const { quoted, share } = likenessOf(claim, passage);
    const states = quoted || (share >= SHARE_IN_INSTRUCTIONS && (passage.directs || item.kind !== 'constraint'));
    return states && isWhole(claim, passage) && departureOf(claim, passage).chance < 0.5;
  });
}

function wordingOdds(passage: Passage): Record<StatedKind, number> {
  const signs = wordingSigns(passage);
  const odds = (kind: StatedKind): number => logOdds(signs, WEIGHTS.wording) + logOdds(signs, WEIGHTS[kind]);
  return { constraint: odds('constraint'), decision: odds('decision'), todo: odds('todo'), fact: odds('fact') };
}

/** The more instructions, plans or other passages a summary has, the more of them resemble an item by chance. */
function chanceLikenessIn(passages: readonly Passage[]): (passage: Passage) => number {
  const counts = new Map<string, number>();
  for (const sort of passages.map(sortOf)) counts.set(sort, (counts.get(sort) ?? 0) + 1);
  return (passage) => Math.log(Math.max(1, (counts.get(sortOf(passage)) ?? 0) / USUAL_PASSAGES[sortOf(passage)]));
}

type Weighed = Candidate & { readonly chance: number };

/** The likeliest restatement, if it is likely enough that there is one; failing that, the likeliest alteration. */
function bestOf(candidates: readonly Weighed[]): (Weighed & Match) | undefined {
  const likely = candidates.filter(({ chance }) => chance >= NEGLIGIBLE);
  // Keeping and altering only divide these chances between them.
  if (likely.reduce((sum, { chance }) => sum + chance, 0) < LEAST_OF_ALL) return undefined;
  const readings = likely.map((candidate) => {
    const { claim, passage, chance, share, related } = candidate;
    const { alteration, chance: departs } = departureOf(claim, passage);
    const keeps = isWhole(claim, passage) ? chance * (1 - departs) : 0;
    return { candidate, alteration, keeps, alters: share + related > 0 ? chance * departs : 0 };
  });
  const [keeping] = readings.toSorted((a, b) => b.keeps - a.keeps);
  const keeps = readings.reduce((sum, reading) => sum + reading.keeps, 0);
  if (keeping && keeps >= leastChanceOf(keeping.candidate)) return { ...keeping.candidate, alteration: null };
  const [altering] = readings.toSorted((a, b) => b.alters - a.alters);
  return altering && altering.alters >= LEAST_CHANCE.altered
    ? { ...altering.candidate, alteration: altering.alteration }
    : undefined;
}

function leastChanceOf({ claim, share }: Candidate): number {
  if (share === 0) return LEAST_CHANCE.sameTopic;
  return claim.item.inferred ? LEAST_CHANCE.possibleKept : LEAST_CHANCE.kept;
}

/** A passage that tells of a file or a command, and neither asks for anything nor holds anything back, has no ban on it. */
function onlyMentions({ isOutrightRule }: Claim, passage: Passage): boolean {
  return isOutrightRule && !passage.directs && !RESTRICTION.test(passage.plain) && !PERMISSION.test(passage.plain);
}

/** A fact or a limit without its value is not kept, however much is said around it. */
function isWhole(claim: Claim, passage: Passage): boolean {
  if (claim.item.kind === 'fact') return hasValues(claim, passage);
  return claim.values.length === 0 || claim.values.some((value) => passage.lineTerms.has(value));
}
