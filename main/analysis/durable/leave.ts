/** A sentence can share a rule's words and give leave for something else. In doubt, the rule stays. */
import { cue, opening } from '../text/cues.ts';
import { conceptOf, sharedWeight, termsOf } from '../text/terms.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { isImperative } from './clauses.ts';
import { EDITS, LOOKS } from './go-ahead.ts';
import { ONCE } from './statement-cues.ts';

const BAN = /^(?:do not|never)(?: ever)? (\w+)(.*)/;
const BANS_AGAIN = /\b(?:do not|no need to) (\w+)/;
const BEFORE_ACT =
  /^(?:.*?\b(?:you (?:can|may)|go ahead(?: and|,)|free to|allowed to|time to|let us|want you to) )?(?:(?:now|also|just|do) )*/;
const WRITES = opening('touch, alter, push, commit, merge, deploy');
const UNDOES = opening('revert, undo, restore, remove, drop');
const WELCOMES = cue('(?:is|are) (?:actually )?(?:fine|ok|okay|allowed|welcome), i do want');

interface Act {
  readonly verb: string;
  readonly object: string;
}

function bannedBy(rule: string): Act | undefined {
  const [, verb, object = ''] = BAN.exec(withoutLeadIn(plainWording(rule))) ?? [];
  return verb ? { verb, object } : undefined;
}

/** From its verb to the end of its clause. */
function actIn(plain: string): string {
  return withoutLeadIn(withoutLeadIn(plain.trim()).replace(BEFORE_ACT, '')).split(/[,;] /)[0] ?? '';
}

function opensWith(act: string, verb: string): boolean {
  return conceptOf(/^\w*/.exec(act)?.[0] ?? '') === conceptOf(verb);
}

function isChange(act: string): boolean {
  const [verb = ''] = act.split(' ');
  return EDITS.test(verb) || WRITES.test(verb);
}

/** Whether a sentence in plain wording makes one exception, repeats the ban, or allows another act or another object. */
export function leavesStanding(plain: string, rule: string): boolean {
  if (ONCE.test(plain)) return true;
  const ban = bannedBy(rule);
  if (!ban) return false;
  if (opensWith(BANS_AGAIN.exec(plain)?.[1] ?? '', ban.verb)) return true;
  const act = actIn(plain);
  if (
    isChange(ban.verb) &&
    LOOKS.test(act) &&
    !plain
      .split(/,| and | or /)
      .map(actIn)
      .some(isChange)
  )
    return true;
  const [banned, allowed] = [termsOf(ban.object), termsOf(act.replace(/^\w+/, ''))];
  return opensWith(act, ban.verb) && banned.size > 0 && allowed.size > 0 && sharedWeight(banned, allowed) === 0;
}

/** Whether a sentence welcomes or orders what a ban forbids, as "actually, revert that push" does not. */
export function asksForBanned(plain: string, rule: string): boolean {
  const verb = bannedBy(rule)?.verb ?? 'use';
  // Any work on a thing uses it or changes it.
  const isBroad = verb === 'use' || opensWith('change', verb);
  const orders = (act: string): boolean =>
    opensWith(act, verb) || (isBroad && isImperative(act) && !LOOKS.test(act) && !UNDOES.test(act));
  return WELCOMES.test(plain) || plain.split(/[,;] /).map(actIn).some(orders);
}
