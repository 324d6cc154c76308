import type { Alteration, DurableItem, StatedKind } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { isExplicitRule } from '../durable/rule-cues.ts';
import { logOdds, type Weights } from '../text/weights.ts';
import { withoutLeadIn } from '../text/wording.ts';
import { alterationOf, PERMISSION } from './alterations.ts';
import { type Claim, claimOf, RESTRICTION } from './claims.ts';
import { hasValues, likenessOf } from './likeness.ts';
import fitted from './match-weights.json' with { type: 'json' };
import type { Passage } from './passages.ts';
import { type Candidate, candidatesOf, wordingSigns } from './signs.ts';

export interface Match {
  readonly passage: Passage;
  readonly alteration: Alteration | null;
  /** The share of the item's words that it has. With none, it is only on the same topic. */
  readonly share: number;
}

const WEIGHTS: Readonly<Record<'pair' | StatedKind, Weights>> = fitted;
/** The summaries that the weights were fitted on seldom have more passages of one sort. */
const USUAL_PASSAGES = { plan: 3, instruction: 7, other: 10 } as const;
/** An instruction file was not written about this conversation, so it has to hold most of an item's words. */
const SHARE_IN_INSTRUCTIONS = 0.75;
/** Of two passages whose log-odds are this close, one that agrees with the item outweighs one that does not. */
const AS_LIKELY = 0.5;

/** For each item, the passage of a summary that says the same; failing that, one that says otherwise. */
export function matchSummary(
  items: readonly DurableItem[],
  passages: readonly Passage[],
  history: readonly HistoryEvent[],
): Map<DurableItem, Match> {
  const leastOdds = chanceLikenessIn(passages);
  const wordings = new Map(passages.map((passage) => [passage, wordingSigns(passage)]));
  const oddsOf = ({ claim, passage, quoted, signs }: Candidate): number =>
    quoted
      ? Number.MAX_VALUE
      : logOdds(signs, WEIGHTS.pair) + logOdds(wordings.get(passage) ?? new Map(), WEIGHTS[claim.item.kind]);
  const matches = new Map<DurableItem, Match>();
  for (const candidates of candidatesOf(items, passages, history)) {
    const best = bestOf(
      candidates
        .map((candidate) => ({ ...candidate, odds: oddsOf(candidate) }))
        .filter(({ odds, passage }) => odds >= leastOdds(passage)),
    );
    if (!best) continue;
    const { claim, passage, alteration, share } = best;
    matches.set(claim.item, { passage, alteration, share });
  }
  return matches;
}

/** The passage of an instruction file that says the same as an item. */
export function matchInstructions(item: DurableItem, passages: readonly Passage[]): Passage | undefined {
  const claim = claimOf(item, passages);
  return passages.find((passage) => {
    const { quoted, share } = likenessOf(claim, passage);
    const states = quoted || (share >= SHARE_IN_INSTRUCTIONS && (passage.directs || item.kind !== 'constraint'));
    return states && isWhole(claim, passage) && !alterationOf(claim, passage);
  });
}

/** The more instructions, plans or other passages a summary has, the more of them resemble an item by chance. */
function chanceLikenessIn(passages: readonly Passage[]): (passage: Passage) => number {
  const sortOf = ({ progress, directs }: Passage): keyof typeof USUAL_PASSAGES =>
    progress === 'open' ? 'plan' : directs ? 'instruction' : 'other';
  const counts = new Map<string, number>();
  for (const sort of passages.map(sortOf)) counts.set(sort, (counts.get(sort) ?? 0) + 1);
  return (passage) => Math.log(Math.max(1, (counts.get(sortOf(passage)) ?? 0) / USUAL_PASSAGES[sortOf(passage)]));
}

type Weighed = Candidate & { readonly odds: number };

function bestOf(likely: readonly Weighed[]): (Weighed & { readonly alteration: Alteration | null }) | undefined {
  const ranked = likely
    .map((entry) => ({ ...entry, alteration: alterationOf(entry.claim, entry.passage) }))
    .filter(
      ({ claim, passage, share, related, alteration }) =>
        !onlyMentions(claim, passage) && (alteration ? share + related > 0 : isWhole(claim, passage)),
    )
    .sort((a, b) => b.odds - a.odds);
  const [best] = ranked;
  return ranked.find(({ alteration, odds }) => !alteration && odds >= (best?.odds ?? 0) - AS_LIKELY) ?? best;
}

/** A passage that tells of a file or a command, and neither asks for anything nor holds anything back, has no ban on it. */
function onlyMentions({ item, plain, values }: Claim, passage: Passage): boolean {
  if (item.kind !== 'constraint' || values.length > 0 || !isExplicitRule(withoutLeadIn(plain))) return false;
  return !passage.directs && !RESTRICTION.test(passage.plain) && !PERMISSION.test(passage.plain);
}

/** A fact or a limit without its value is not kept, however much is said around it. */
function isWhole(claim: Claim, passage: Passage): boolean {
  if (claim.item.kind === 'fact') return hasValues(claim, passage);
  return claim.values.length === 0 || claim.values.some((value) => passage.lineTerms.has(value));
}
