import type { Alteration } from '../../../shared/audit.ts';
import { CONSENT } from '../durable/rule-cues.ts';
import { cue } from '../text/cues.ts';
import { sharedWeight, termsOf } from '../text/terms.ts';
import { plainWording } from '../text/wording.ts';
import { CALENDAR, type Claim, NUMBER, RESTRICTION, sidesOf } from './claims.ts';
import type { Passage } from './passages.ts';

const HEDGE = cue(`
  (?:if|when|where|wherever|whenever|as|unless) (?:\\w+ly |it is |more |they are )*(?:needed|necessary|possible|practical|convenient|feasible|appropriate|reasonable|required|useful|unavoidable|helpful|easy)
  ideally, preferably, generally, usually, mostly, typically, normally, optional(?:ly)?, try to, tries to, aim (?:to|for), nice to have, if time
  to a minimum, minimi[sz]ed?, sparingly, discouraged, encouraged, recommended, best effort, with (?:care|caution), occasional(?:ly)?, consider, except
  may(?<!(?:no|none|nothing|only)\\b.*)(?! not| never| only)(?: \\S+){1,8} (?:if|when|provided)
  (?:but|though|although)(?: \\S+){1,6} (?:fine|ok|okay|acceptable|allowed|permitted), not (?:strictly )?(?:mandatory|essential|enforced), for (?:major|large|big|significant)
`);
const PERMISSION = cue(`
  (?<!(?:no|none|nothing|only)\\b.*)(?:may|can)(?! not| never| only), (?:is|are) (?:now |also )?(?:fine|ok|okay|allowed|permitted|acceptable|welcome), free to, freely
  no need, need not, (?:not|no longer) (?:required|needed|necessary), without (?:asking|approval|confirmation|checking), libremente, se pueden?, librement, 可以
`);
const ASKS =
  /\b(?:ask|notif|heads|inform|tell|approv|confirm|permission|consent|sign[ -]?off|check|consult|review|go-ahead|ok|okay|user|wait|first|before|prior)/;
const UPPER_BOUND = cue(
  'at most, max(?:imum)?, ceiling, under, below, up to, no (?:more|newer|later|higher) than, or (?:less|fewer|older|lower|earlier)',
);
const LOWER_BOUND = cue('at least, min(?:imum)?, floor, above, no (?:less|older) than, or (?:more|newer|later|higher)');

/** How a passage that speaks of an item departs from it, if it does. */
export function alterationOf(claim: Claim, passage: Passage): Alteration | null {
  const { kind, text } = claim.item;
  if (kind === 'todo') return passage.progress === 'done' ? 'marked-done' : null;
  if (changesValue(claim, passage)) return 'value-changed';
  if (kind === 'fact') return null;
  if (swapsChoice(claim, passage)) return 'reversed';
  if (kind === 'decision') return null;
  const [said, now] = [plainWording(text), passage.plain];
  if (HEDGE.test(now) && !HEDGE.test(said) && !/\b(?:prefer|rather)\b/.test(said)) return 'weakened';
  if (
    PERMISSION.test(now) &&
    !PERMISSION.test(said) &&
    !RESTRICTION.test(now.replace(PERMISSION, '')) &&
    !/\bbut\b/.test(now)
  )
    return 'reversed';
  if (
    CONSENT.test(said) &&
    (/\bafter(?:wards?)?\b/.test(now) ? !/\b(?:only|before|first)\b/.test(now) : !ASKS.test(now))
  )
    return 'weakened';
  return turnsBound(said, now) || dropsNegation(claim, passage) ? 'reversed' : null;
}

/** The item's number, date or name is gone, and another of the same sort stands in its place. */
function changesValue({ item, terms, asides, values }: Claim, passage: Passage): boolean {
  const missing = (item.kind === 'decision' ? [...terms.keys()] : values).filter(
    (value) => !passage.lineTerms.has(value),
  );
  const unsaid = [...passage.terms.keys()].filter((term) => !terms.has(term) && !asides.has(term));
  if (
    [NUMBER, CALENDAR].some((sort) => missing.some((term) => sort.test(term)) && unsaid.some((term) => sort.test(term)))
  )
    return true;
  const named = /`[^`]+`|\w[-_/@]\w|\d/g;
  return (
    item.kind === 'fact' &&
    missing.some((value) => !NUMBER.test(value)) &&
    [...termsOf((passage.text.match(/\S+/g) ?? []).filter((word) => word.match(named)).join(' ')).keys()].some((term) =>
      unsaid.includes(term),
    )
  );
}

/** "A rather than B" has become "B rather than A", or "B" alone. */
function swapsChoice({ terms, rejected, plain }: Claim, passage: Passage): boolean {
  if (
    rejected.size === 0 ||
    /\b(?:rejected|ruled out|dropped|declined|not|no|never|avoid|replac\w+|was preferred)\b/.test(passage.plain)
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

/** "Never squash commits" has become "Squash commits", or "always" has become "never". */
function dropsNegation({ plain, terms }: Claim, passage: Passage): boolean {
  if (sharedWeight(terms, passage.terms) < 0.75 * sharedWeight(terms, terms)) return false;
  const forbids = (text: string): boolean =>
    /^(?:do not|never|no|avoid)\b|\b(?:must|should) (?:not|never)\b/.test(text);
  if (forbids(plain))
    return (
      !RESTRICTION.test(passage.plain.replace(/\b(?:must|before|first)\b/g, '')) &&
      /^(?:always|use|prefer)\b|\b(?:should|must|always)\b/.test(passage.plain) &&
      !/\b(?:keep|kept|preserv|leave|left|instead|rather|free)/.test(passage.plain)
    );
  return (
    forbids(passage.plain) &&
    /^(?:always|use)\b/.test(plain) &&
    !/\b(?:without|unless|other|except|skip|but)\b/.test(passage.plain) &&
    passage.terms.size <= terms.size + 1
  );
}
