import { anyOf, cue } from './cues.ts';
import { remembering } from './remember.ts';
import { coverage, type Terms, termsOf } from './terms.ts';

/** What a statement asks for and what it turns down. Words on both sides are on neither. */
export interface Choice {
  readonly taken: Terms;
  readonly rejected: Terms;
}

const AUXILIARY = '(?:do|does|must|should|may|can|will|is|are)';
const SET_AGAINST = 'rather than|instead of|in place of|as opposed to';
const PART = new RegExp(`[,;:()—–]| - |\\. | (?=(?:and|but|${SET_AGAINST}) )|(?<!\\b${AUXILIARY}) (?=(?:not|never) )`);
const TURNS_DOWN = cue(`not, never, no, avoid\\w*, banned, forbidden, prohibited, rejected, ${SET_AGAINST}`);
/** "Nothing but tabs" and "never without a test" ask for what they seem to turn down. */
const DOUBLE_NEGATIVE = cue('(?:anything|nothing) but, other than, except, without, unless, not (?:only|just)');
/** "Main is protected, so do not commit there" turns down what its other part names. */
const POINTS_BACK = /\b(?:it|them|there|that)\W*$/;
const NO_CHOICE: Choice = { taken: new Map(), rejected: new Map() };
const REASON = / (?:because|since|so that) .*/;
/** A summary's way of saying whose choice it is. */
const ATTRIBUTION = /\b(?:the )?user(?: (?:said|asked|wants|insists on|requires))?\b/g;

const TAKES = anyOf(`
  (?:(?:we|you) )?(?:(?:always|must|should|only) )*(?:use(?! of)|prefer), (?:let us )?(?:go|stick) with
  (?:(?:we|the user|user) )?(?:decided (?:on|to use)|chose), (?:the )?user (?:wants|prefers|(?:said|asked) to use)
`);
const BANS = '(?:do not|never) use';
const OPTION = '(?:(?!\\b(?:not|never|no|banned|forbidden|prohibited|rejected|avoid)\\b)[^,;:()—–])+';
/** After "not", these pass a verdict on what came before, and name no other option. */
const VERDICT =
  '(?:allowed|permitted|wanted|ok|okay|acceptable|recommended|an option|to|do|ever|again|any ?more|here|in|for|on)\\b';
const AGAINST = `(?:,? \\(?(?:and )?(?:not|never|${SET_AGAINST}) (?!${VERDICT})${OPTION}\\)?|[;,.] ${BANS} ${OPTION})`;
const OUTRIGHT = new RegExp(
  `^(?:(?:rule|constraint|decision|preference|convention|important): |for [\\w ]+, )?(?:${TAKES} ${OPTION}${AGAINST}?|${BANS} ${OPTION}(?:[;,] ${TAKES} ${OPTION})?)(?:, for [\\w ]+)?[.!]?$`,
);
const LONGEST_OUTRIGHT = 200;

/**
 * Whether a statement tells what to use and what not, and nothing else. In any other, as "Lodash: banned" or "The old
 * code has tabs, not spaces", a thing can stand on the side that it is not meant for.
 */
export function isOutrightChoice(plain: string): boolean {
  const choice = plain.replace(REASON, '');
  return choice.length <= LONGEST_OUTRIGHT && OUTRIGHT.test(choice);
}

/** Reads "A, not B", "don't use B; use A", "A rather than B" and the like alike. For plain wording. */
export const choiceIn = remembering((plain): Choice => {
  if (DOUBLE_NEGATIVE.test(plain)) return NO_CHOICE;
  const parts = plain.replace(REASON, '').replace(ATTRIBUTION, '').split(PART);
  if (parts.some((part) => TURNS_DOWN.test(part) && POINTS_BACK.test(part))) return NO_CHOICE;
  const side = (turnsDown: boolean): Terms =>
    termsOf(parts.filter((part) => TURNS_DOWN.test(part) === turnsDown).join(', '));
  const [taken, rejected] = [side(false), side(true)];
  return { taken: without(taken, rejected), rejected: without(rejected, taken) };
});

function without(terms: Terms, other: Terms): Terms {
  return new Map([...terms].filter(([term]) => !other.has(term)));
}

function hasBothSides({ taken, rejected }: Choice): boolean {
  return taken.size > 0 && rejected.size > 0;
}

function areSame(terms: Terms, other: Terms): boolean {
  return coverage(terms, other) === 1 && coverage(other, terms) === 1;
}

/** Whether the sides have changed places. Where either has only one side, that must be the other's to the word. */
export function isOpposite(said: Choice, now: Choice): boolean {
  if (!hasBothSides(said) && !hasBothSides(now)) return false;
  if (!hasBothSides(said) || !hasBothSides(now))
    return areSame(said.taken, now.rejected) || areSame(said.rejected, now.taken);
  // In "A, not B for installs", both can turn down "installs", which is part of neither option.
  const [before, after] = [without(said.rejected, now.rejected), without(now.rejected, said.rejected)];
  return coverage(after, said.taken) > 0.75 && coverage(before, now.taken) > 0.5;
}

/** Whether both take the same thing and turn down the same thing. */
export function isSameChoice(said: Choice, now: Choice): boolean {
  return coverage(said.taken, now.taken) > 0.5 && coverage(said.rejected, now.rejected) > 0.5;
}
