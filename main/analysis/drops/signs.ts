import type { DurableItem } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { NEED } from '../durable/statement-cues.ts';
import { betweenSteps } from '../pace.ts';
import { swapsAlternative } from '../text/alternatives.ts';
import { patternsOf } from '../text/grammar.ts';
import { spellingLikeness } from '../text/spelling.ts';
import { coverage, sharedWeight, type Terms, weightOf, weightWhere } from '../text/terms.ts';
import { relatedWeight } from '../text/topics.ts';
import { type Measures, type Signs, signsFrom } from '../text/weights.ts';
import { CALENDAR, type Claim, claimOf, NUMBER, RESTRICTION } from './claims.ts';
import { hasValues, type Likeness, likenessOf } from './likeness.ts';
import { listsRules, type Passage, sortOf } from './passages.ts';
import { type Surroundings, surroundingsIn } from './surroundings.ts';

interface Pair extends Likeness {
  readonly claim: Claim;
  readonly passage: Passage;
}

/** An item and a passage, with the signs that the passage speaks of the item and does not merely share its words. */
export interface Candidate extends Pair {
  readonly signs: Signs;
}

/** Of a long summary only the passages most like an item are weighed in full. */
const MOST_CANDIDATES = 15;

/** For each item, the passages that might speak of it. */
export function candidatesOf(
  items: readonly DurableItem[],
  passages: readonly Passage[],
  history: readonly HistoryEvent[],
): Candidate[][] {
  return [...candidatesInTurn(items, passages, history)];
}

/** Items are taken together, since they compete for passages, but the signs of only one need be held at a time. */
export function* candidatesInTurn(
  items: readonly DurableItem[],
  passages: readonly Passage[],
  history: readonly HistoryEvent[],
): Generator<Candidate[]> {
  const statements = passages.filter(({ isHeading, terms }) => !isHeading && terms.size > 0);
  const surroundingsOf = surroundingsIn(history, items);
  const leaders = new Map<Passage, Leaders>();
  const shortlists = items.map((item) => {
    betweenSteps();
    const claim = claimOf(item, passages);
    const row = statements.map((passage) => ({ claim, passage, ...likenessOf(claim, passage) }));
    for (const pair of row) leaders.set(pair.passage, joinedBy(pair, leaders.get(pair.passage)));
    return row.sort((a, b) => promiseOf(b) - promiseOf(a)).slice(0, MOST_CANDIDATES);
  });
  for (const shortlist of shortlists) {
    betweenSteps();
    const surroundings = shortlist[0] && surroundingsOf(shortlist[0].claim.item);
    yield !surroundings
      ? []
      : shortlist.map((pair) => {
          const rival = leaders.get(pair.passage)?.find((leader) => leader !== pair);
          const origin = originSigns(pair, rival, surroundings);
          return { ...pair, signs: signsFrom([likenessSigns(pair), moodSigns(pair), valueSigns(pair), origin]) };
        });
  }
}

/** How a passage is put and where it stands, which says what kind of item it could restate. */
export function wordingSigns({ plain, heading }: Passage): Signs {
  return signsFrom([], [...patternsOf(plain), ...(heading.match(/\p{L}{3,}/gu) ?? []).map((word) => `under ${word}`)]);
}

function strengthOf({ share, related, context }: Likeness): number {
  return share + (related + context) / 3;
}

/** The two strongest pairs of one passage. Of equals, the earlier leads. */
type Leaders = readonly [first?: Pair, second?: Pair];

function joinedBy(pair: Pair, leaders: Leaders = []): Leaders {
  const [first, second] = leaders;
  if (!first || strengthOf(pair) > strengthOf(first)) return [pair, first];
  return !second || strengthOf(pair) > strengthOf(second) ? [first, pair] : leaders;
}

function promiseOf(pair: Pair): number {
  return strengthOf(pair) * (pair.passage.directs || pair.passage.progress === 'open' ? 2 : 1) + Number(pair.quoted);
}

function likenessSigns(pair: Pair): Measures {
  const { claim, passage, share, related, context } = pair;
  const { kind } = claim.item;
  return [
    [kind, 1],
    [`${kind} share`, share],
    ['share', Math.sqrt(share)],
    ['shared', Math.min(1, sharedWeight(claim.terms, passage.terms) / 3)],
    ['related', Math.sqrt(related)],
    ['relatedInInstruction', passage.directs && Math.sqrt(related)],
    ['context', Math.sqrt(context)],
    [`${kind} context alone`, share === 0 && Math.sqrt(context)],
    ['choiceLacksNames', kind === 'decision' && claim.names.size > 0 && 1 - coverage(claim.names, passage.lineTerms)],
    ['converse', Math.sqrt(coverage(passage.terms, claim.terms))],
    ['converseRelated', relatedWeight(passage.terms, claim.allTerms) / (weightOf(passage.terms) || 1)],
    ['unlike', share + related + context === 0],
    ['namesRejected', claim.rejected.size > 0 && coverage(claim.rejected, passage.lineTerms)],
    ['spelling', spellingLikeness(claim.words, passage.words)],
    ['unshared', Math.min(1, (weightOf(claim.terms) * (1 - share)) / 6)],
    // A summary that only mentions a thing has the item's subject, and lacks what was said of it.
    ['shareOfEnd', coverage(claim.ending, passage.terms)],
    [`${kind} shares names alone`, claim.names.size > 0 && share > 0 && sharedBeyond(claim.names, pair) < 0.6],
    ['inferred', claim.item.inferred ?? false],
  ];
}

function moodSigns({ claim, passage, share }: Pair): Measures {
  const { kind } = claim.item;
  return [
    [`${kind} meets instruction`, passage.directs && passage.progress !== 'open'],
    ['isFragment', passage.terms.size < 3 && !passage.directs && passage.progress === null],
    [`${kind} meets list of rules`, listsRules(passage.heading)],
    [`${kind} meets narrative`, passage.narrates && !passage.directs],
    [`${kind} meets choice`, passage.chooses],
    [`${kind} meets ${passage.progress ?? 'timeless'}`, 1],
    [`${kind} share in instruction`, passage.directs && share],
    // Its kind may have been misread: "the alerts need the same" can be a rule or a todo.
    ['shareInOpenWork', passage.progress === 'open' && Math.sqrt(share)],
    [
      'needMeetsOpenWork',
      kind !== 'todo' && passage.progress === 'open' && share > 0 && (claim.item.inferred || NEED.test(claim.plain)),
    ],
    [`meets ${sortOf(passage)}`, 1],
    [`share in ${sortOf(passage)}`, share],
    ['bothRestrict', claim.restricts && RESTRICTION.test(passage.plain)],
    ['banMeetsNoBan', kind === 'constraint' && claim.restricts && !RESTRICTION.test(passage.plain)],
    ['banMeetsMention', kind === 'constraint' && claim.restricts && !passage.directs],
  ];
}

function valueSigns({ claim, passage }: Pair): Measures {
  const { values, terms } = claim;
  const hasBoth = (sort: RegExp): boolean =>
    values.some((value) => sort.test(value)) && [...passage.terms.keys()].some((term) => sort.test(term));
  const [figures, dates] = [hasBoth(NUMBER), hasBoth(CALENDAR)];
  return [
    ['hasValues', values.length > 0 && hasValues(claim, passage)],
    ['bothHaveFigures', figures],
    ['bothHaveDates', dates],
    ['subjectWithFigure', (figures || dates) && coverage(claim.subject, passage.terms)],
    ['lacksFigure', values.length > 0 && !hasValues(claim, passage) && !/\d/.test(passage.plain)],
    ['namesAlternative', swapsAlternative(terms, passage.terms)],
  ];
}

/** Whether something else explains the passage: another item, or what was said around this one. */
function originSigns(pair: Pair, rival: Pair | undefined, { sentences: around, adjacent }: Surroundings): Measures {
  const { claim, passage } = pair;
  const lead = rival ? strengthOf(rival) - strengthOf(pair) : 0;
  const isOutdone = rival !== undefined && lead > 0;
  const whole = weightOf(passage.terms);
  const [heard, unheard] = [new Map<string, number>(), new Map<string, number>()];
  for (const [term, weight] of passage.terms) {
    if (!claim.terms.has(term)) (around.has(term) ? heard : unheard).set(term, weight);
  }
  const closest = around.mostSharedWith(heard);
  const telling = sharedBeyond(around, pair);
  const sort = isTerseChoice(claim) ? 'terse choice' : claim.item.kind;
  const echoOf = (message: Terms): number => Math.min(1, sharedWeight(heard, message) / 3);
  return [
    ['rivalLead', Math.max(0, lead)],
    ['rivalOfSameKind', isOutdone && rival.claim.item.kind === claim.item.kind && Math.sqrt(lead)],
    // One passage can restate two items, but not with the same words.
    ['rivalHasSameWords', isOutdone && sharedBeyond(rival.claim.terms, pair) < 0.5],
    [`${claim.item.kind} retold`, closest / whole],
    [`${claim.item.kind} newWords`, weightWhere(unheard, (term) => !rival?.claim.terms.has(term)) / whole],
    ['wordsOfItsOwn', Math.min(1, telling / 2)],
    ['rivalStrength', rival ? Math.min(1, strengthOf(rival)) : 0],
    [`${claim.item.kind} unclaimed ${sortOf(passage)}`, 1 - Math.min(1, 2 * (rival ? strengthOf(rival) : 0))],
    [`${claim.item.kind} unheard ${sortOf(passage)}`, weightOf(unheard) / whole],
    [`${sort} echoes before`, echoOf(adjacent.before)],
    [`${sort} echoes own`, echoOf(adjacent.own)],
    [`${sort} echoes after`, echoOf(adjacent.after)],
  ];
}

function isTerseChoice({ item, terms }: Claim): boolean {
  return item.kind === 'decision' && item.speaker === 'user' && terms.size <= 4;
}

/** The weight of the item's terms that the passage has and `others` lack. */
function sharedBeyond(others: Pick<Terms, 'has'>, { claim, passage }: Pair): number {
  return weightWhere(claim.terms, (term) => passage.terms.has(term) && !others.has(term));
}
