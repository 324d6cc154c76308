/** Whether a prompt gives the word that a hold waits for. */
import { anyOf, cue, opening } from '../text/cues.ts';
import { endsInQuestion, ownSentences, type Sentence } from '../text/sentences.ts';
import { coverage, termsOf } from '../text/terms.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import type { Hold } from './holds.ts';

const LEAVE =
  /^(?:(?:now|then|go ahead and|go on and|feel free to|let us|you (?:can|may)|(?:can|could) you|time to|please|just),? )+/;
const CHANGE = anyOf(`
  implement, fix, apply, mak, chang, edit, modify, patch, add, writ, creat, refactor, updat, remov, delet, replac, renam, rewrit, mov
`);
export const EDITS = new RegExp(`\\b${CHANGE}(?:e|ing)?\\b|\\bcod(?:ing|e it)\\b`);
const THE = '(?:the|that|this|those|these|your)';
/** Orders that can mean nothing but work on the code. "Rewrite it" and "add the count" may be said of a plan. */
const ORDERS_WORK = new RegExp(
  `^${anyOf(`
    (?:implement|fix|apply|patch) (?:it|that|this|them|those|both), implement, code it up, implement (?:${THE} \\S+(?: \\S+)?|option \\w)
    (?:make|apply) ${THE} (?:fix(?:es)?|changes?|edits?|patch), (?:write|change|edit|modify|fix) the code
    (?:start|begin) (?:implementing|coding|editing|the implementation)
  `)}(?: now)?$`,
);
const PROPOSAL = new RegExp(
  `\\b(?:suggest|recommend|propose|(?:plan|solution)(?::| is to)|(?:i|we) (?:should|need to))(?: we)? (${CHANGE})(?:e|ing)?\\b|\\bthe fix(?::| is| would be)`,
);
/** Writing one of these changes no code. */
const NO_CODE = cue(`
  plans?(?!:| is), lists?, summary, reports?, notes?, proposals?, outline, answer, explanation, diagram, issue, ticket, description
  docs?, document, readme, analysis, steps, branch, sure, (?:it|that|this) (?:up|down)
`);
export const LOOKS = opening(`
  explain, describe, read, look, show, tell, list, review, check, search, find, investigate, analy[sz]e, profile, measure, trace
  summari[sz]e, walk, compare, inspect, explore, run, reproduce
`);
const GO = opening('go ahead, go for it, proceed, do it, do that, do so, make it so, green light, approved');
const YES = /^(?:(?:yes|yeah|yep|sure|ok(?:ay)?|please(?: do)?|sounds good|lgtm)\b\W*)+$/;
const ONLY_AGREES = new RegExp(
  `^(?:${anyOf(`
    that, this, it, is, sounds, looks, makes, good, great, right, fine, sense, find, catch, work, idea, plan, agreed, lgtm, thanks, ok
    now, then, go, ahead, and, please, just, let us, you, can, could, may, feel free to, commit, to me
  `)}\\b\\W*)*$`,
);
const NOT_NOW = cue('not, never, no, only, if, when, once, after, before, until, unless, later, tomorrow');
const STILL_WAITS = cue('not (?:just )?(?:yet|now), wait, hold (?:on|off), but (?:\\S+ ){0,8}(?:first|before)');
const OFFERS =
  /\b(?:(?:shall|should|can|may) (?:i|we)|(?:want|like) me to|(?:ok|okay|ready) to) (?:now |also |just )?(.+)/;

/** Whether a prompt orders what a hold put off, or agrees to a reply that proposes it. */
export function givesGoAhead(hold: Hold, prompt: readonly Sentence[], lastReply: string): boolean {
  const said = prompt.filter(({ heading }) => heading === '').map(({ text }) => plainWording(text));
  if (said.some((plain) => STILL_WAITS.test(plain))) return false;
  const orders = said.flatMap(ordersIn);
  const ends = (order: string): boolean => (hold === 'work' ? ordersWork(order, lastReply) : ordersAct(order, hold));
  if (orders.some((order) => ends(order) && !mayMeanSomethingElse(order, said.join(' ')))) return true;
  const isGo = orders.length > 0 && orders.every(isBareGo);
  const offer = offerIn(lastReply);
  const closing = ownSentences(lastReply).findLast(({ text }) => !endsInQuestion(text));
  const isWorkProposed = hold === 'work' && proposalsIn(closing?.text ?? '').length > 0;
  if (offer === undefined) return isGo && isWorkProposed && !endsInQuestion(lastReply);
  if (!isGo && !YES.test(said.join(' '))) return false;
  return ordersIn(offer).some((order) => ends(order) || (isBareGo(order) && isWorkProposed));
}

/** Whether a prompt asks, or agrees, that the agent look around, and has no word of changing anything. */
export function onlyLooksAround(prompt: readonly Sentence[], lastReply: string): boolean {
  const said = prompt.map(({ text }) => plainWording(text));
  const orders = said.flatMap(ordersIn);
  const asked = orders.every(isBareGo) ? ordersIn(offerIn(lastReply) ?? '') : orders;
  return asked.length > 0 && asked.every((order) => LOOKS.test(order)) && !said.some((plain) => EDITS.test(plain));
}

/** In "Your summary has a typo. Fix it", the prompt itself says what "it" is. */
function mayMeanSomethingElse(order: string, prompt: string): boolean {
  const before = withoutLeadIn(prompt.slice(0, prompt.indexOf(order)));
  return /^(?!implement)\w+ (?:it|this|that|them|those|both)(?: now)?$/.test(order) && !ONLY_AGREES.test(before);
}

function isBareGo(order: string): boolean {
  return GO.test(order) && order.replace(GO, '').length < 5;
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

/** "Add the index" counts where the reply proposes to add something, and names all that the order does. */
function ordersWork(order: string, lastReply: string): boolean {
  if (ORDERS_WORK.test(order)) return true;
  const [, verb = '', object] = /^(\w+) the (.+)/.exec(order) ?? [];
  if (!object || NO_CODE.test(object) || coverage(termsOf(object), termsOf(lastReply)) < 1) return false;
  return proposalsIn(lastReply).some(([, stem]) => stem !== undefined && verb.startsWith(stem));
}

/** With more words, as in "push this logic down", the verb may have another sense or another object. */
function ordersAct(order: string, verb: string): boolean {
  return new RegExp(`^${verb}(?: (?:it|this|that|everything|the changes))?(?: now)?$`).test(order);
}

function proposalsIn(reply: string): RegExpExecArray[] {
  return ownSentences(reply)
    .map(({ text }) => plainWording(text))
    .filter((plain) => !endsInQuestion(plain) && !NO_CODE.test(plain))
    .map((plain) => PROPOSAL.exec(plain))
    .filter((found) => found !== null);
}

/** What the question that a reply ends on offers to do. One that offers a choice is not settled by a yes. */
function offerIn(reply: string): string | undefined {
  const question = plainWording(ownSentences(reply).at(-1)?.text ?? '');
  return question.endsWith('?') && !question.includes(' or ') ? OFFERS.exec(question.slice(0, -1))?.[1] : undefined;
}
