/** A sentence with "actually" can go back on a ban without a word of leave, or only be a remark on the same subject. */
import { cue } from '../text/cues.ts';
import { conceptOf, termsOf } from '../text/terms.ts';
import { ADDS, actsIn, bannedBy, doesBanned, isLook, opensWith, REMOVES, UNDOES } from './banned-acts.ts';
import { isImperative } from './clauses.ts';
import { PAST, SYMPTOM } from './statement-cues.ts';

const ALLOWS = cue(`
  (?:is|are) (?:\\w+ )?(?:allowed|welcome|acceptable|permitted|yours|on the table), i do want, can go, go for it
`);
/** Said of a thing that must not be changed, it means that no change is needed. */
const IS_FINE = cue('(?:is|are) (?:\\w+ )?(?:fine|ok|okay|alright|all right)');
/** It tells what the thing is, has or does, or finds fault with it. Praise has too many forms to list. */
const DESCRIBES = cue(`
  (?:is|are) (?:already |also |just |still )?(?:an? (?!good|great|better|fine)|in |at |under |from |called |named |used |\\d)\\S*, there (?:is|are), already
  ha(?:s|ve)(?! to), contains?, uses, lives?, comes?, depends?, holds?, takes, looks?, seems?, what(?! i want), which, where, why, how
  too \\w+, bad, big, huge, heavy, old, outdated, deprecated, buggy, empty, missing, confusing, annoying, problem
`);
/** What is wanted is knowledge of the thing, or to be rid of it. */
const WANTS_OTHERWISE = cue('to (?:know|see|understand|revert|undo), removed, gone, reverted, undone');

/** Whether a sentence in plain wording welcomes or orders what a ban forbids, as "actually, revert that push" does not. */
export function asksForBanned(plain: string, rule: string): boolean {
  const verb = bannedBy(rule)?.verb ?? 'use';
  const banIsOnChange = opensWith('change', verb);
  // Any work on a thing changes it, and any but its removal uses it.
  const worksOnIt = (act: string): boolean =>
    isImperative(act) && !isLook(act) && !UNDOES.test(act) && (banIsOnChange || (verb === 'use' && !REMOVES.test(act)));
  // To want lodash is to want it used, but to want something of main is not to want a push.
  const welcomesAct = ADDS.test(verb) || termsOf(plain).has(conceptOf(verb));
  const speaksOfAct = welcomesAct || (banIsOnChange && !IS_FINE.test(plain));
  const acts = actsIn(plain);
  const isRemark = [DESCRIBES, WANTS_OTHERWISE, PAST, SYMPTOM].some((sign) => acts.some((act) => sign.test(act)));
  const favours = speaksOfAct && !isRemark && !acts.some((act) => isImperative(act) || isLook(act) || UNDOES.test(act));
  const allows = ALLOWS.test(plain) || (welcomesAct && IS_FINE.test(plain));
  return allows || favours || acts.some((act) => doesBanned(act, verb) || worksOnIt(act));
}
