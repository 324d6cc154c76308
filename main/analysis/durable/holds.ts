/** A hold puts something off until the user gives the word: "don't change any code yet", "don't commit for now". */
import type { DurableItem } from '../../../shared/audit.ts';
import { anyOf, cue, opening } from '../text/cues.ts';
import { endsInQuestion, ownSentences, type Sentence } from '../text/sentences.ts';
import { sharedWeight, termsOf } from '../text/terms.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { clausesOf } from './clauses.ts';
import { isPlainRule, STANDING } from './rule-cues.ts';

/** `work` stands for any change to the code. Any other is the verb of the one act that waits, such as "commit". */
export type Hold = string;

const FOR_NOW = anyOf(`
  (?:just )?yet, (?:just )?for now, for the (?:moment|time being), right now, at this (?:point|stage)
  until (?:i|we) (?:have )?(?:say|tell|approve|agree|confirm|give)[^;]*
`);
const LEADS_OR_ENDS_FOR_NOW = new RegExp(`^${FOR_NOW},? |,? ${FOR_NOW}(?: please)?$`);
const CHANGING = '(?:chang|edit|modif|touch|writ|implement|fix|mak|appl|cod|build|refactor)(?:e|y|ing|ying)?';
const ANY_WORK =
  '(?: (?:any(?: of the)?|the|a))?(?: (?:source|code))?(?: (?:code|files?|changes?|edits?|fix(?:es)?|anything|it|this|that))?';
const HOLDS_WORK = new RegExp(
  `^(?:(?:do not(?: start)?|hold off(?: on)?) ${CHANGING}(?: or ${CHANGING})?${ANY_WORK}|(?:make )?no (?:code|coding|(?:code |file )?(?:changes|edits)))$`,
);
const HOLDS_ACT = /^do not (\w+)(?: (?:anything|it|this|that|them|(?:the|any|your) changes))?$/;

const LEAVE =
  /^(?:(?:now|then|go ahead and|go on and|feel free to|let us|you (?:can|may)|(?:can|could) you|time to|please|just),? )+/;
const EDITS = opening(`
  implement, fix, apply, make, change, edit, modify, patch, add, write, create, code, refactor, update, remove, delete, replace, rename, rewrite
`);
const WHAT_WAS_PROPOSED =
  /^(?:implement\b|code it up|\w+(?: (?:it|that|this|them|those|both|away|so|now)){1,3}$|\w+ (?:(?:the|that|this|those|these|your) )?(?:\w+ )?(?:fix(?:es)?|changes?|edits?|patch|code|files)(?: now)?$)/;
/** Without an article, the first word can be a noun: "change logs are slow too". */
const OBJECT = /^\w+ (?:the|an?|that|this|those|these|both) (.+)/;
const PROPOSES = cue(`
  suggest\\w*, recommend\\w*, propos\\w+, (?:the|a|one|to) fix, (?:my|the|implementation) plan, plan(?=:), solution
  (?:i|we) (?:would|can|could|should|need to) (?:add|${CHANGING}|remove|replace|move)
`);
const STARTS_WORK = /^(?:start|begin) (?:implementing|coding|editing|the implementation)\b/;
/** Writing one of these, or making sure of something, changes no code. */
const TALK =
  /^(?!implement|apply|code)\w+ (?:(?:sure|me|(?:it|that|this) (?:up|down))\b|.*\b(?:plans?|lists?|summary|reports?|notes?|proposals?|outline|answer|explanation|diagram|table of|issue|ticket|description|shorter|clearer)\b)/;
const GO = opening('go ahead, go for it, proceed, do it, do that, do so, make it so, green light, approved');
const YES = /^(?:(?:yes|yeah|yep|sure|ok(?:ay)?|please(?: do)?|sounds good|lgtm)\b\W*)+$/;
const NOT_NOW = cue('not, never, no, only, if, when, once, after, before, until, unless, later, tomorrow');
const STILL_WAITS = cue('not (?:just )?(?:yet|now), wait, hold (?:on|off), but (?:\\S+ ){0,8}(?:first|before)');
const OFFERS =
  /\b(?:(?:shall|should|can|may) (?:i|we)|(?:want|like) me to|(?:ok|okay|ready) to) (?:now |also |just )?(.+)/;

export function holdIn({ kind, text, gist }: DurableItem): Hold | undefined {
  if (kind !== 'constraint') return undefined;
  const hold = holdStatedBy(withoutLeadIn(plainWording(gist)));
  if (!hold || STANDING.test(plainWording(text))) return undefined;
  // Another rule in the same item would end with it.
  return clausesOf(text.replace(gist, '')).some(({ plain }) => isPlainRule(plain)) ? undefined : hold;
}

export function holdStatedBy(plain: string): Hold | undefined {
  const rule = plain.replace(/[.!]+$/, '');
  const banned = withoutLeadIn(rule.replace(LEADS_OR_ENDS_FOR_NOW, ''));
  if (banned === rule) return undefined;
  if (HOLDS_WORK.test(banned)) return 'work';
  // "Don't push until I say so" is meant for every push.
  return /\buntil\b/.test(rule) ? undefined : HOLDS_ACT.exec(banned)?.[1];
}

/** Whether a prompt orders what a hold put off, or agrees to a reply that proposes it. */
export function givesGoAhead(hold: Hold, prompt: readonly Sentence[], lastReply: string): boolean {
  const said = prompt.filter(({ heading }) => heading === '').map(({ text }) => plainWording(text));
  if (said.some((plain) => STILL_WAITS.test(plain))) return false;
  const orders = said.flatMap(ordersIn);
  if (orders.some((order) => (hold === 'work' ? ordersWork(order, lastReply) : ordersAct(order, hold)))) return true;
  const isGo = orders.length > 0 && orders.every((order) => GO.test(order) && order.replace(GO, '').length < 5);
  const offer = offerIn(lastReply);
  if (offer === undefined) return isGo && hold === 'work' && proposesWork(lastReply);
  if (!isGo && !YES.test(said.join(' '))) return false;
  const offered = ordersIn(offer);
  if (hold !== 'work') return offered.some((order) => ordersAct(order, hold));
  return offered.some((order) => ordersWork(order, lastReply) || (GO.test(order) && order.replace(GO, '') === ''));
}

/** The parts of a sentence that may ask for something outright, each from its verb on. */
function ordersIn(plain: string): string[] {
  const [wanted = ''] = withoutLeadIn(plain).split(/,? but |;| [—–-] /);
  if (NOT_NOW.test(wanted) || (plain.endsWith('?') && !/^(?:can|could) you /.test(wanted))) return [];
  const parts = wanted
    .replace(LEAVE, '')
    .replace(/(?:,? (?:please|thanks))?[.!?]*$/, '')
    .split(/, (?:and |then )?| and (?:then )?/)
    .map((part) => withoutLeadIn(part).replace(LEAVE, ''))
    .filter((part) => part !== '' && !/^(?:that |this )?(?:sounds|looks|makes) (?:good|right|sense)$/.test(part));
  // In "explain how you would test and fix it", the second verb is no order.
  const reported = parts.findIndex((part) => /\b(?:how|what|why|whether|would|should)\b/.test(part));
  return reported < 0 ? parts : parts.slice(0, reported + 1);
}

function ordersWork(order: string, lastReply: string): boolean {
  if (STARTS_WORK.test(order)) return true;
  if (!EDITS.test(order) || TALK.test(order)) return false;
  const object = OBJECT.exec(order)?.[1] ?? '';
  return WHAT_WAS_PROPOSED.test(order) || sharedWeight(termsOf(object), termsOf(lastReply)) >= 1;
}

function ordersAct(order: string, verb: string): boolean {
  return (
    order === verb ||
    (order.startsWith(`${verb} `) && /^\w+ (?:it|this|that|them|now|everything|the changes)\b/.test(order))
  );
}

function proposesWork(reply: string): boolean {
  return !endsInQuestion(reply) && PROPOSES.test(plainWording(reply));
}

/** What the question that a reply ends on offers to do. One that offers a choice is not settled by a yes. */
function offerIn(reply: string): string | undefined {
  const question = plainWording(ownSentences(reply).at(-1)?.text ?? '');
  return question.endsWith('?') && !question.includes(' or ') ? OFFERS.exec(question.slice(0, -1))?.[1] : undefined;
}
