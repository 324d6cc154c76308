/** What a ban forbids, and what a later clause asks for, each as a verb and its object. All in plain wording. */
import { conceptOf, sharedWeight, termsOf } from '../text/terms.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { LOOKS } from './go-ahead.ts';

const BAN = /^(?:do not|never)(?: ever)? (\w+)(.*)/;
const ACT_END = /[,;:] | (?:and|or|then) /;
const BEFORE_ACT =
  /^(?:.*?\b(?:you (?:can|may)|go ahead(?: and|,)|free to|allowed to|time to|let us|want you to) )?(?:(?:now|also|just|do|then|and|or) )*/;
/** These open as looking does, and work on the thing. */
const ACTS_ON = /^(?:check (?:\w+ )?in\b|run .+ (?:on|against|over) )/;
const MAIN_BRANCH = /\b(?:master|trunk|default branch)\b/g;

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

export function namesObject(text: string, { object }: Ban): boolean {
  return sharedWeight(termsOf(object.replace(MAIN_BRANCH, 'main')), termsOf(text.replace(MAIN_BRANCH, 'main'))) > 0;
}
