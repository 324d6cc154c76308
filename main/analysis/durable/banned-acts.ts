/** What a ban forbids, and what a later clause asks for, each as a verb and its object. All in plain wording. */
import { opening } from '../text/cues.ts';
import { conceptOf, sharedWeight, termsOf } from '../text/terms.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { LOOKS } from './go-ahead.ts';
import { PAST, SYMPTOM } from './statement-cues.ts';

const BAN = /^(?:do not|never)(?: ever)? (\w+)(.*)/;
const ACT_END = /[,;:] | (?:and|or|then) /;
const BEFORE_ACT =
  /^(?:.*?\b(?:you (?:can|may)|go ahead(?: and|,)|free to|allowed to|time to|let us|want you to) )?(?:(?:now|also|just|do|then|and|or) )*/;
/** These open as looking does, and work on the thing. */
const ACTS_ON = /^(?:check (?:\w+ )?in\b|run .+ (?:on|against|over) )/;
const MAIN_BRANCH = /\b(?:master|trunk|default branch)\b/g;

/** From here on an act says when, how or why, and no longer what. */
const CIRCUMSTANCE =
  /\b(?:now|when\w*|as|if|without|since|because|so|at will|from (?:now|here)|going forward|on your own|by yourself|after|this time|for (?:good|real)|in (?:the )?future)\b.*/;
const NAMES_NOTHING = /\b(?:\w{3,}ly|again|away|straight|right|there|yourself|things?|stuff|ones?|too|today|ahead)\b/g;

export const UNDOES = opening('revert, undo, restore, roll back');
export const REMOVES = opening('remove, drop, delete, clear, wipe, purge, get rid of, throw (?:away|out)');
export const ADDS = opening(`
  add, write, create, make(?! a list), include, put, install, introduce, bring, pull in, generate, use
`);
/** Verbs of which any does what another forbids. */
const ALIKE = [
  ADDS,
  REMOVES,
  opening('push, merge, land, ship, send(?! me), put, deploy, release, publish'),
  opening('mock, stub, fake'),
  opening('run, execute, launch, start, kick off, trigger'),
];
/** After these a verb is a noun, as in "that push". */
const DETERMINER = /^(?:the|an?|that|this|your|my|our|last|first)$/;

export interface Ban {
  readonly verb: string;
  readonly object: string;
}

export function bannedBy(rule: string): Ban | undefined {
  const [, verb, object = ''] = BAN.exec(withoutLeadIn(plainWording(rule))) ?? [];
  return verb ? { verb, object } : undefined;
}

/** From its verb on. */
export function actIn(clause: string): string {
  return withoutLeadIn(withoutLeadIn(clause.trim()).replace(BEFORE_ACT, ''));
}

export function actsIn(plain: string): string[] {
  return plain.split(ACT_END).map(actIn);
}

export function opensWith(act: string, verb: string): boolean {
  return conceptOf(/^\w*/.exec(act)?.[0] ?? '') === conceptOf(verb);
}

export function isLook(act: string): boolean {
  return LOOKS.test(act) && !ACTS_ON.test(act);
}

export function namesObject(text: string, { object }: Pick<Ban, 'object'>): boolean {
  return sharedWeight(termsOf(object.replace(MAIN_BRANCH, 'main')), termsOf(text.replace(MAIN_BRANCH, 'main'))) > 0;
}

export function hasObject(words: string): boolean {
  return termsOf(words.replace(CIRCUMSTANCE, '').replace(NAMES_NOTHING, '')).size > 0;
}

function usesAsVerb(plain: string, verb: string): boolean {
  const words = plain.match(/\w+/g) ?? [];
  return words.some(
    (word, at) => opensWith(word, verb) && !/[^e]ed$/.test(word) && !DETERMINER.test(words[at - 1] ?? ''),
  );
}

/** Whether an act has a ban's verb, or one that means the same. */
export function doesBanned(act: string, verb: string): boolean {
  if (opensWith(act, verb) || ALIKE.some((verbs) => verbs.test(verb) && verbs.test(act))) return true;
  return !isLook(act) && !UNDOES.test(act) && usesAsVerb(act, verb) && !PAST.test(act) && !SYMPTOM.test(act);
}
