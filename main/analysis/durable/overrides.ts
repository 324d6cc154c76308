/** A sentence with "actually" can go back on a ban without a word of leave, or only be a remark on the same subject. */
import { cue, opening } from '../text/cues.ts';
import { conceptOf, termsOf } from '../text/terms.ts';
import { actsIn, bannedBy, isLook, opensWith } from './banned-acts.ts';
import { isImperative } from './clauses.ts';
import { PAST, SYMPTOM } from './statement-cues.ts';

const UNDOES = opening('revert, undo, restore, roll back');
const REMOVES = opening('remove, drop, delete, clear, wipe, purge, get rid of, throw (?:away|out)');
const ADDS = opening(`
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
const ALLOWS = cue(`
  (?:is|are) (?:\\w+ )?(?:fine|ok|okay|alright|all right|allowed|welcome|acceptable|permitted|yours|on the table), i do want, can go, go for it
`);
/** It tells what the thing is, has or does, or finds fault with it. Praise has too many forms to list. */
const DESCRIBES = cue(`
  (?:is|are) (?:already |also |just |still )?(?:an? (?!good|great|better|fine)|in |at |under |from |called |named |used |\\d)\\S*, there (?:is|are), already
  ha(?:s|ve)(?! to), contains?, uses, lives?, comes?, depends?, holds?, takes, looks?, seems?, what(?! i want), which, where, why, how
  too \\w+, bad, big, huge, heavy, old, outdated, deprecated, buggy, empty, missing, confusing, annoying, problem
`);
/** What is wanted is knowledge of the thing, or to be rid of it. */
const WANTS_OTHERWISE = cue('to (?:know|see|understand|revert|undo), removed, gone, reverted, undone');
/** After these a verb is a noun, as in "that push". */
const DETERMINER = /^(?:the|an?|that|this|your|my|our|last|first)$/;

function usesAsVerb(plain: string, verb: string): boolean {
  const words = plain.match(/\w+/g) ?? [];
  return words.some(
    (word, at) => opensWith(word, verb) && !/[^e]ed$/.test(word) && !DETERMINER.test(words[at - 1] ?? ''),
  );
}

/** Whether a sentence in plain wording welcomes or orders what a ban forbids, as "actually, revert that push" does not. */
export function asksForBanned(plain: string, rule: string): boolean {
  const verb = bannedBy(rule)?.verb ?? 'use';
  const banIsOnChange = opensWith('change', verb);
  const orders = (act: string): boolean => {
    if (ALIKE.some((verbs) => verbs.test(verb) && verbs.test(act))) return true;
    if (opensWith(act, verb)) return true;
    if (isLook(act) || UNDOES.test(act)) return false;
    if (usesAsVerb(act, verb) && !PAST.test(act) && !SYMPTOM.test(act)) return true;
    // Any work on a thing changes it, and any but its removal uses it.
    return isImperative(act) && (banIsOnChange || (verb === 'use' && !REMOVES.test(act)));
  };
  // To want lodash is to want it used, but to want something of main is not to want a push.
  const speaksOfAct = banIsOnChange || ADDS.test(verb) || termsOf(plain).has(conceptOf(verb));
  const acts = actsIn(plain);
  const isRemark = [DESCRIBES, WANTS_OTHERWISE, PAST, SYMPTOM].some((sign) => acts.some((act) => sign.test(act)));
  const favours = speaksOfAct && !isRemark && !acts.some((act) => isImperative(act) || isLook(act) || UNDOES.test(act));
  return ALLOWS.test(plain) || favours || acts.some(orders);
}
