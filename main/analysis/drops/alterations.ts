import type { Alteration, StatedKind } from '../../../shared/audit.ts';
import { isForeign } from '../durable/other-languages.ts';
import { CONSENT } from '../durable/rule-cues.ts';
import { NEED, OPEN_WORK, UNDONE_WORK } from '../durable/statement-cues.ts';
import { swapsAlternative } from '../text/alternatives.ts';
import { choiceIn, isOpposite, isOutrightChoice, isSameChoice } from '../text/choices.ts';
import { cue } from '../text/cues.ts';
import { conceptOf, coverage, sharedWeight, termsOf } from '../text/terms.ts';
import { chancesOf, logOdds, type Measures, type Signs, signsFrom } from '../text/weights.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import fitted from './alteration-weights.json' with { type: 'json' };
import { CALENDAR, type Claim, NUMBER, RESTRICTION, sidesOf } from './claims.ts';
import type { Passage } from './passages.ts';

const HEDGE = cue(`
  (?:if|when|where|wherever|whenever|as|unless) (?:\\w+ly |it is |more |they are )*(?:needed|necessary|possible|practical|convenient|feasible|appropriate|reasonable|required|useful|unavoidable|helpful|easy)
  (?:may|can) be (?:skipped|omitted|ignored|relaxed), tolerable, tolerated, only (?:needed|required) for, (?:small|minor) \\w+(?: \\S+){0,6} (?:fine|ok|acceptable|allowed), at (?:your|the \\w+'s) discretion
  ideally, preferably, tends? to, by preference, (?:is|are) (?:a )?(?:guideline|suggestion), (?:slight|mild|soft) preference, roughly, generally, usually, mostly, typically, normally, optional(?:ly)?, try to, tries to, aim (?:to|for), nice to have, if time
  discouraged, encouraged, recommended, best effort, with (?:care|caution), occasional(?:ly)?, consider
  may(?<!(?:no|none|nothing|only)\\b.*)(?! not| never| only)(?: \\S+){1,8} (?:if|when|provided)
  (?:but|though|although)(?: \\S+){1,6} (?:fine|ok|okay|acceptable|allowed|permitted), not (?:strictly )?(?:mandatory|essential|enforced), for (?:major|large|big|significant)
`);
/** These weaken only a rule that allowed of no exception. */
const LOOSENS = cue('to a minimum, minimi[sz]ed?, sparingly, rarely, except');
export const PERMISSION = cue(`
  (?<!(?:no|none|nothing|only)\\b.*)(?:may|can)(?! not| never| only), (?:has|have) (?:been )?(?:approved|allowed|authori[sz]ed), no longer (?:applies|\\w+ed), (?:is|are) (?:now |also )?(?:fine|ok|okay|allowed|permitted|acceptable|welcome), free to, freely
  no need, need not, (?:not|no longer) (?:required|needed|necessary), without (?:asking|approval|confirmation|checking), libremente, se pueden?, librement, 可以
`);
const ASKS =
  /\b(?:ask|notif|heads|inform|tell|approv|confirm|permission|consent|sign[ -]?off|check|consult|review|go-ahead|ok|okay|user|wait|first|before|prior)/;
const UPPER_BOUND = cue(
  'at most, max(?:imum)?, ceiling, under, below, up to, no (?:more|newer|later|higher) than, or (?:less|fewer|older|lower|earlier)',
);
const LOWER_BOUND = cue('at least, min(?:imum)?, floor, above, no (?:less|older) than, or (?:more|newer|later|higher)');

const ABSOLUTE = cue('no, not, never, only, always, every, all, zero, 100%, nothing');
const FORBIDS =
  /^(?:do not|never|no|avoid)\b|\b(?:must|should|can) (?:not|never)\b|\b(?:is|are) (?:never|banned|forbidden)\b/;
/** Ways to forbid something without a word of negation. */
const HOLDS_BACK =
  /\b(?:keep|kept|preserv|leave|left|instead|rather|free|disabl|off|skip|exempt|exclud|mask|redact|rule[sd] out|unavail|user|limit|minim|against|lack|except)/;

/** It tells what was done against a rule or before it, and not what the rule is. */
const SLIP = cue(
  'mistake\\w*, accident\\w*, wrong\\w*, corrected, earlier, initially, originally, previously, at first, still, ran, (?<!(?:is|are|be) (?:not |never )?)used',
);

const NEGATION = cue('not, never, no, none, nothing, nobody, without');
/** The examples have too few of each sort of alteration for the weights to overrule a cue. */
const LEAST_CHANCE_OF_CUED = 0.7;
const DEFAULT_ALTERATION = {
  constraint: 'weakened',
  decision: 'reversed',
  todo: 'marked-done',
  fact: 'value-changed',
} as const satisfies Record<StatedKind, Alteration>;

/** The chance that a passage that speaks of an item departs from it, and how it would. */
export function departureOf(
  claim: Claim,
  passage: Passage,
): { readonly alteration: Alteration; readonly chance: number } {
  const cued = cuedAlteration(claim, passage);
  const [chance = 0] = chancesOf([logOdds(departureSigns(claim, passage, cued), fitted.altered), 0]);
  return cued
    ? { alteration: cued, chance: Math.max(chance, LEAST_CHANCE_OF_CUED) }
    : { alteration: DEFAULT_ALTERATION[claim.item.kind], chance };
}

export function departureSigns(claim: Claim, passage: Passage, cued = cuedAlteration(claim, passage)): Signs {
  const { item, terms, asides, values, names } = claim;
  const [said, now] = [plainWording(item.text), passage.plain];
  const isLacking = (term: string): boolean => !passage.lineTerms.has(term);
  const added = [...passage.terms.keys()].filter((term) => !terms.has(term) && !asides.has(term));
  const saidWords = new Set(said.split(/\W+/));
  const newWords = now.split(/\W+/).filter((word) => word && !saidWords.has(word));
  const isAsserted = passage.progress !== 'open' && !NEED.test(now);
  const measures: Measures = [
    [item.kind, 1],
    [`cue:${cued}`, 1],
    [`${item.kind}:cued`, cued !== null],
    [`${item.kind}:${passage.progress ?? 'timeless'}`, 1],
    [`${item.kind}:directs`, passage.directs],
    [`${item.kind}:narrates`, passage.narrates],
    [`${item.kind}:share`, coverage(terms, passage.lineTerms)],
    [`${item.kind}:asserted`, isAsserted],
    ['openWorkAsserted', isAsserted && (OPEN_WORK.test(said) || UNDONE_WORK.test(said))],
    ['hedges', HEDGE.test(now) && !HEDGE.test(said)],
    ['permits', PERMISSION.test(now) && !PERMISSION.test(said)],
    ['losesNegation', NEGATION.test(said) && !NEGATION.test(now)],
    ['gainsNegation', !NEGATION.test(said) && NEGATION.test(now)],
    ['losesRestriction', claim.restricts && !RESTRICTION.test(now)],
    ['keepsValues', values.length > 0 && !values.some(isLacking)],
    ['lacksValue', values.some(isLacking)],
    [
      'swapsFigure',
      [...terms.keys()].some((term) => NUMBER.test(term) && isLacking(term)) && added.some((term) => NUMBER.test(term)),
    ],
    ['lacksName', [...names.keys()].some(isLacking)],
    ['swapsAlternative', swapsAlternative(terms, passage.lineTerms)],
    ['namesRejected', coverage(claim.rejected, termsOf(sidesOf(now)[0]))],
  ];
  return signsFrom(
    [measures],
    newWords.map((word) => `~${conceptOf(word)}`),
  );
}

function cuedAlteration(claim: Claim, passage: Passage): Alteration | null {
  const { kind } = claim.item;
  if (kind === 'todo') return passage.progress === 'done' ? 'marked-done' : null;
  if (kind !== 'fact' && turnsChoice(claim, passage)) return 'reversed';
  if (changesValue(claim, passage)) return 'value-changed';
  if (kind === 'fact') return null;
  if (swapsChoice(claim, passage)) return 'reversed';
  if (kind === 'decision') return null;
  const [said, now] = [plainWording(claim.item.text), passage.plain];
  if (weakens(said, now)) return 'weakened';
  return permits(said, now) || turnsBound(said, now) || turnsPolarity(claim, passage) ? 'reversed' : null;
}

function weakens(said: string, now: string): boolean {
  if (HEDGE.test(now) && !HEDGE.test(said) && !/\b(?:prefer|rather)\b/.test(said)) return true;
  if (LOOSENS.test(now) && ABSOLUTE.test(said) && !/\b(?:unless|except|but|only the)\b/.test(said)) return true;
  if (!CONSENT.test(said)) return false;
  return /\bafter(?:wards?)?\b/.test(now) ? !/\b(?:only|before|first)\b/.test(now) : !ASKS.test(now);
}

function permits(said: string, now: string): boolean {
  const isQualified = RESTRICTION.test(now.replace(PERMISSION, '')) || /\b(?:but|ha(?:s|ve) to)\b/.test(now);
  return PERMISSION.test(now) && !PERMISSION.test(said) && !isQualified;
}

/** The item's number, date or name is gone, and another of the same sort stands in its place. */
function changesValue({ item, plain, terms, asides, values }: Claim, passage: Passage): boolean {
  // "Not tabs" and "spaces" agree, so only two positive statements can differ in their choice.
  const arePositive = !/\b(?:not|never|no|avoid|alone|off)\b/.test(`${plain} ${passage.plain}`);
  if (arePositive && swapsAlternative(terms, passage.lineTerms)) return true;
  const own = item.kind === 'decision' ? [...terms.keys()] : values;
  const missing = own.filter((value) => !passage.lineTerms.has(value));
  const isUnsaid = (term: string): boolean => !terms.has(term) && !asides.has(term);
  const unsaid = [...passage.terms.keys()].filter(isUnsaid);
  const isSwapped = (sort: RegExp): boolean => [missing, unsaid].every((side) => side.some((term) => sort.test(term)));
  if (isSwapped(NUMBER) || isSwapped(CALENDAR)) return true;
  if (item.kind !== 'fact' || missing.every((value) => NUMBER.test(value))) return false;
  const names = passage.text.split(/\s+/).filter((word) => /`|\w[-_/@.]\w|\d/.test(word));
  return [...termsOf(names.join(' ')).keys()].some(isUnsaid);
}

/** "A, not B" has become "B, not A". */
function turnsChoice({ item }: Claim, { sentence }: Passage): boolean {
  const said = withoutLeadIn(plainWording(item.text));
  return (
    [said, sentence].every(isOutrightChoice) && !SLIP.test(sentence) && isOpposite(choiceIn(said), choiceIn(sentence))
  );
}

/** "A rather than B" has become "B rather than A", or "B" alone. */
function swapsChoice({ terms, rejected, plain }: Claim, passage: Passage): boolean {
  if (
    rejected.size === 0 ||
    isSameChoice(choiceIn(plain), choiceIn(passage.sentence)) ||
    /\b(?:disabled|rejected|ruled out|dropped|declined|not|no|never|avoid|replac\w+|was preferred)\b/.test(
      passage.plain,
    )
  )
    return false;
  const taken = new Map([...terms].filter(([term]) => !rejected.has(term) && !termsOf(sidesOf(plain)[1]).has(term)));
  const [nowTaken, nowRejected] = sidesOf(passage.plain).map(termsOf);
  if (!nowTaken || !nowRejected) return false;
  const straight = sharedWeight(taken, nowTaken) + sharedWeight(rejected, nowRejected);
  return sharedWeight(rejected, nowTaken) + sharedWeight(taken, nowRejected) > straight;
}

function turnsBound(said: string, now: string): boolean {
  const boundOf = (text: string): number => Number(UPPER_BOUND.test(text)) - Number(LOWER_BOUND.test(text));
  return /\d/.test(said) && boundOf(said) * boundOf(now) < 0;
}

/** "Never squash commits" has become "Commits are squashed", or "always" has become "never". */
function turnsPolarity({ plain, terms }: Claim, passage: Passage): boolean {
  if (coverage(terms, passage.terms) < 0.6) return false;
  const now = passage.plain.replace(/\b(?:must|before|first)\b/g, '');
  if (FORBIDS.test(withoutLeadIn(plain))) return !RESTRICTION.test(now) && !HOLDS_BACK.test(now) && !isForeign(now);
  const isDoubleNegative = /\b(?:without|unless|other|except|skip|but|(?:not|never) (?:remove|drop|replace))\b/.test(
    now,
  );
  return (
    /^(?:always|use)\b/.test(plain) &&
    FORBIDS.test(passage.plain) &&
    !isDoubleNegative &&
    passage.terms.size <= terms.size + 1
  );
}
