/** A sentence can share a rule's words and give leave for something else. */
import { cue, opening } from '../text/cues.ts';
import { termsOf } from '../text/terms.ts';
import { withoutLeadIn } from '../text/wording.ts';
import { actIn, actsIn, type Ban, bannedBy, hasObject, isLook, namesObject, opensWith } from './banned-acts.ts';
import { isImperative } from './clauses.ts';
import { EDITS } from './go-ahead.ts';
import { allowsSomethingElse } from './permissions.ts';
import { LIFTING, ONCE } from './statement-cues.ts';

const CLAUSE_END = /[,;:] | [-–—]+ |—| and (?=do not )/;
const FOR_GOOD = cue(`
  for (?:good|real|keeps), i (?:really )?mean it, i am serious, permanent(?:ly)?, from (?:now|here) on, going forward, in (?:the )?future
  (?:every|any|next) time, and always, not (?:just|only) (?:for )?this, no longer, any ?more
`);
const RETRACTS = cue(`
  forget, ignore, disregard, scratch, scrap, never ?mind, take (?:that|it) back, changed my mind, no longer(?: \\w+)?, lift(?:ed|ing)?, unfrozen, unlocked
  (?:is|are) (?:over|off(?! limits)|gone), not (?:apply|matter|hold), (?:drop|dropping|relax|relaxing) (?:the|that|my)
`);
const THE_RULE = cue('rules?, restrictions?, ban, freeze, limit, instructions?, (?:what|that) i (?:said|told)');
const REMINDS = /\b(?:do not|never) (?:forget|ignore|disregard)\b/;
const BANS_AGAIN =
  /^(?:.*\bi (?:said|told you) )?(?:(?:there is|you have|you|we|still|and|just) )*(?:do not(?: need to| have to)?|no need to) (\w+)/;
const WITHHOLDS = cue('not, never, no, still, stays?, remains?, leave, frozen, protected, locked, off[ -]limits');
const WRITES = opening('touch, alter, push, commit, merge, deploy');

const ANY_OBJECT = cue(`
  any\\w*, every\\w*, all(?! (?:of )?(?:the|your|these|those) (?!branches)), wh(?:at|er|ich)ever, (?:what|where) you, both, either
`);
const EXCEPTION = /\b(?:except|but|other than|apart from|besides|not)\b(.*)/;
const CONDITION = /\b(?:without|unless|until|before)\b.*/;

function isChange(act: string): boolean {
  const [verb = ''] = act.split(' ');
  return EDITS.test(verb) || WRITES.test(verb);
}

/** "Forget what I said" takes the rule back, and "forget the tests" something else. */
function retracts(clause: string, ban: Ban): boolean {
  if (!RETRACTS.test(clause)) return false;
  const rest = clause.replace(RETRACTS, '').replace(/\bany ?more\b/, '');
  return THE_RULE.test(rest) || namesObject(rest, ban) || bansAgain(clause, ban) || !hasObject(rest);
}

function bansAgain(clause: string, { verb }: Ban): boolean {
  return opensWith(BANS_AGAIN.exec(withoutLeadIn(clause))?.[1] ?? '', verb);
}

/** A ban can be recalled only to be lifted: "I said don't touch the tests, you can now". */
function repeatsBan(clauses: readonly string[], ban: Ban): boolean {
  const at = clauses.findLastIndex((clause) => bansAgain(clause, ban));
  const givesLeave = (clause: string): boolean =>
    LIFTING.test(clause) &&
    (!hasObject(clause.replace(LIFTING, '')) || namesObject(clause, ban) || opensWith(actIn(clause), ban.verb));
  return at >= 0 && !clauses.slice(at + 1).some(givesLeave);
}

function onlyLetsLook(clauses: readonly string[], ban: Ban): boolean {
  const acts = clauses.flatMap(actsIn);
  const mayChange = (act: string): boolean =>
    !isLook(act) && (isChange(act) || (namesObject(act, ban) && (isImperative(act) || LIFTING.test(act))));
  return isChange(ban.verb) && acts.some(isLook) && !acts.some(mayChange);
}

function allowsAnotherObject(clauses: readonly string[], ban: Ban, sentence: string): boolean {
  const act = clauses.map(actIn).find((one) => opensWith(one, ban.verb));
  if (act === undefined || termsOf(ban.object).size === 0) return false;
  if (ANY_OBJECT.test(act)) return namesObject(EXCEPTION.exec(sentence.slice(sentence.indexOf(act)))?.[1] ?? '', ban);
  // "Do not commit without asking" is about every commit, so lasting leave for any ends it.
  if (FOR_GOOD.test(act) && !hasObject(ban.object.replace(CONDITION, ''))) return false;
  const allowsIt = (clause: string): boolean =>
    namesObject(clause, ban) && (clause.includes(act) || !WITHHOLDS.test(clause));
  return !clauses.some(allowsIt) && hasObject(act.replace(/^\w+/, ''));
}

/**
 * Whether leave makes one exception, repeats the ban, or allows another act or another object. `leave` is the part of
 * `sentence` that gives it, and both are in plain wording.
 */
export function leavesStanding(leave: string, rule: string, sentence: string): boolean {
  if (REMINDS.test(leave) || (ONCE.test(leave) && !FOR_GOOD.test(sentence))) return true;
  if (allowsSomethingElse(leave, rule)) return true;
  const ban = bannedBy(rule);
  if (!ban) return false;
  const clauses = leave.split(CLAUSE_END);
  if (clauses.some((clause) => retracts(clause, ban))) return false;
  const others = clauses.filter((clause) => !bansAgain(clause, ban));
  return repeatsBan(clauses, ban) || onlyLetsLook(others, ban) || allowsAnotherObject(others, ban, sentence);
}
