import type { DurableItem } from '../../../shared/audit.ts';
import type { Sentence } from '../text/sentences.ts';
import { coverage, sharedWeight, type Terms, termsOf } from '../text/terms.ts';
import { bareWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { isImperative } from './clauses.ts';
import { givesGoAhead, onlyLooksAround } from './go-ahead.ts';
import type { Held, HeldItems } from './held.ts';
import { leavesStanding } from './leave.ts';
import { isForeign } from './other-languages.ts';
import { asksForBanned } from './overrides.ts';
import { allowsAnotherFile, isDisowned } from './permissions.ts';
import { isPlainRule, PROHIBITION } from './rule-cues.ts';
import { FINISHED, LIFTING, UNFINISHED } from './statement-cues.ts';

const LONGEST_RESPONSE = 4000;
const LONGEST_ACKNOWLEDGEMENT = 700;
const MOVES_ON = /\b(?:now|actually|after all|instead|switch|time to|go for it)\b/;
const CLOSING = 400;
const CORRECTS = /\b(?:actually|make (?:that|it)|correction|typo|i meant?|on second thought)\b/;
const OVERTAKING_EDITS = 10;
const TAKES_BACK =
  /\b(?:scratch|scrap|forget|ignore|disregard) (?:that|what i)|\btake (?:that|it) back|\bnever ?mind|\bchanged my mind/;

/** A rule given for the time being is expected to be lifted, so less of it need be named. */
const PROVISIONAL =
  /\b(?:for now|for the moment|until|yet|hold off|for the time being|for today|right now|while|to (?:start|begin) with|at first|for the present)\b/;

const PUT_OFF = /^do not (\w+) (?:the |any )?(.+?) (?:just yet|yet|for now|for the moment|right now)\W*$/;
const HEDGED = /\b(?:not|never|no|nothing|except|but|if|when|once|after|later|tomorrow)\b/;

/** A quick sieve: the sentence has a cue by which a rule is lifted, or a number that may replace one's. */
export function mayEndRule(sentence: string): boolean {
  const plain = plainWording(sentence);
  return LIFTING.test(plain) || LIFTING.test(withoutLeadIn(plain)) || MOVES_ON.test(plain) || /\b\d/.test(plain);
}

/** The items that a prompt takes back. */
export function liftedAmong(held: HeldItems, sentences: readonly Sentence[], lastReply: string): Held[] {
  // "Now explain the code" shares its words with a hold on all work, and "go ahead" can be leave to look around.
  return [
    ...namedAmong(held, sentences, lastReply).filter(
      ({ hold }) => hold !== 'work' || !onlyLooksAround(sentences, lastReply),
    ),
    ...held.in('holds').filter(({ hold }) => hold && givesGoAhead(hold, sentences, lastReply)),
  ];
}

/** For each sentence that lifts something, the item that it fits best. */
function namedAmong(held: HeldItems, sentences: readonly Sentence[], lastReply: string): Held[] {
  return sentences.flatMap(({ text }, index) => {
    const plain = plainWording(text);
    if (text.endsWith('?') || isDisowned(plain)) return [];
    if (!LIFTING.test(plain) && !LIFTING.test(withoutLeadIn(plain)))
      return [...overriddenAmong(held, plain), ...orderedAmong(held, plain)];
    // What follows "but" is what the user still holds to.
    const lifted = plain.split(/\b(?:but|except|as long as)\b/).find((part) => LIFTING.test(part)) ?? plain;
    // "Scratch that" on its own leaves it to the next sentence to say what.
    const terms = termsOf(termsOf(lifted).size <= 1 ? `${lifted} ${sentences[index + 1]?.text ?? ''}` : lifted);
    const liftsAnyKind = TAKES_BACK.test(plain) || /\bno (?:need|longer)\b|\bforget it\b/.test(plain);
    const fits = held
      .in('all')
      .filter(({ item }) => liftsAnyKind || item.kind === 'constraint')
      .map((candidate) => ({ candidate, fit: coverage(candidate.terms, terms) }))
      .filter(({ candidate: { item, terms: own }, fit }) => {
        if (sharedWeight(own, terms) < 1 || allowsAnotherFile(lifted, item.gist)) return false;
        if (PROVISIONAL.test(plainWording(item.text))) return fit >= 0.2;
        return fit >= 0.4 && !(item.kind === 'constraint' && leavesStanding(lifted, item.gist, plain));
      });
    return fits.sort((a, b) => b.fit - a.fit)[0]?.candidate ?? answeredAmong(held, lastReply);
  });
}

/** A permission that names no rule answers the reply before it, so it lifts a provisional rule that the reply ran into. */
function answeredAmong(held: HeldItems, lastReply: string): Held[] {
  const provisional = held
    .in('all')
    .filter(({ item }) => item.kind === 'constraint' && PROVISIONAL.test(plainWording(item.text)));
  if (provisional.length === 0) return [];
  const obstacle = termsOf(lastReply.slice(-CLOSING));
  return provisional.filter(({ terms }) => coverage(terms, obstacle) >= 0.25).slice(-1);
}

/** "Now write the tests" ends "no tests yet", and "actually, do edit it" ends any ban on that. */
function overriddenAmong(held: HeldItems, plain: string): Held[] {
  if (!MOVES_ON.test(plain) || /\b(?:not|never|no|only)\b/.test(plain)) return [];
  if (isPlainRule(plain) || isPlainRule(withoutLeadIn(plain))) return [];
  const terms = termsOf(plain);
  return held.in('all').filter(({ item, terms: own }) => {
    if (item.kind !== 'constraint' || coverage(own, terms) < 0.3) return false;
    const rule = plainWording(item.text);
    if (PROVISIONAL.test(rule)) return true;
    const mayOverride = /\bactually\b/.test(plain) && PROHIBITION.test(withoutLeadIn(rule));
    return mayOverride && asksForBanned(plain, item.gist) && !leavesStanding(plain, item.gist, plain);
  });
}

export function putOffBy({ kind, text }: DurableItem): Held['putOff'] {
  const [, verb, object] = (kind === 'constraint' && PUT_OFF.exec(withoutLeadIn(plainWording(text)))) || [];
  return verb && object ? { verb, object } : undefined;
}

/** "Edit src/cart.py" ends "do not edit cart.py yet": it orders the very thing that was put off. */
function orderedAmong(held: HeldItems, plain: string): Held[] {
  const order = withoutLeadIn(plain);
  if (HEDGED.test(order)) return [];
  return held.in('putOff').filter(({ putOff }) => {
    if (!putOff || !order.startsWith(`${putOff.verb} `)) return false;
    const { object } = putOff;
    const [, ...words] = order.replace(/ (?:only|just|all|the|this|that|these|those|my|your|our)(?= )/g, '').split(' ');
    const ordered = bareWords(words.slice(0, object.split(' ').length).join(' '));
    return ` ${ordered}`.endsWith(` ${bareWords(object)}`);
  });
}

/** The todos that a message reports as finished. */
export function finishedAmong(held: HeldItems, sentences: readonly Sentence[]): Held[] {
  const todos = held.in('todos');
  if (todos.length === 0) return [];
  const reports = sentences
    .filter(({ text }) => {
      const plain = plainWording(text);
      return FINISHED.test(plain) && !UNFINISHED.test(plain) && !text.endsWith('?');
    })
    .map(({ text }) => termsOf(text));
  return todos.filter(({ terms, editsSince }) =>
    reports.some((report) => coverage(terms, report) >= (editsSince > 0 ? 0.4 : 0.55)),
  );
}

/** An agent's own next steps, which it does not tick off in words, and which this much work has surely overtaken. */
export function overtakenAmong(held: HeldItems): Held[] {
  return held.in('todos').filter(({ item, editsSince }) => item.speaker === 'agent' && editsSince >= OVERTAKING_EDITS);
}

/** The unsure items that were part of a request after all. `isWork`: the response is a tool call. */
export function takenUpAmong(held: HeldItems, response: string, isWork: boolean): Held[] {
  const asides = held.in('awaitingUptake');
  if (asides.length === 0) return [];
  const terms = termsOf(response.slice(0, LONGEST_RESPONSE));
  // A prompt that sets off work or a long answer is mostly a description of the task.
  const isTask = isWork || response.length > LONGEST_ACKNOWLEDGEMENT;
  return asides.filter(({ item, certainty, terms: own }) => {
    if (isTask && (certainty === 'possible' || mayAskForWork(item))) return true;
    // An agent takes up a decision by acting on it, and echoes a rule in keeping to it.
    if (!isTask && item.kind === 'decision') return false;
    return coverage(own, terms) >= (isTask || mayAskForWork(item) ? 0.34 : 0.7);
  });
}

function mayAskForWork({ kind, gist }: DurableItem): boolean {
  return kind === 'todo' || isForeign(gist) || isImperative(withoutLeadIn(plainWording(gist)));
}

/** The older items whose place a new one takes. */
export function supersededAmong(held: HeldItems, next: Held): Held[] {
  const { id, kind } = next.item;
  const outdone = kind === 'todo' ? leftBehindBy : kind === 'decision' ? turnedDownBy : renumberedBy;
  return outdone(next, held).filter(({ item }) => item.kind === kind && item.id !== id);
}

/** An agent that has worked on and names new next steps has left the old ones behind. */
function leftBehindBy(next: Held, held: HeldItems): Held[] {
  if (next.item.speaker !== 'agent') return [];
  return held.in('todos').filter(({ item, editsSince }) => item.speaker === 'agent' && editsSince > 0);
}

function turnedDownBy(next: Held, held: HeldItems): Held[] {
  const rejected = /\b(?:instead of|rather than|away from|not)\b(.*)/i.exec(next.item.text)?.[1];
  if (rejected === undefined) return [];
  const rejectedTerms = termsOf(rejected);
  return held.in('decisions').filter(({ terms }) => coverage(terms, rejectedTerms) >= 0.5);
}

function renumberedBy(next: Held, held: HeldItems): Held[] {
  const words = withoutNumbers(next.terms);
  if (words.size === next.terms.size) return [];
  // A correction need not repeat all of what it corrects.
  const corrects = CORRECTS.test(plainWording(next.item.text));
  const share = corrects ? 0.5 : 1;
  return held.mayCover(words, share).filter((old) => {
    const oldWords = withoutNumbers(old.terms);
    if (oldWords.size === old.terms.size || saysAgain(next, old)) return false;
    return coverage(words, oldWords) >= share && (corrects || coverage(oldWords, words) === 1);
  });
}

/** Word for word, since the same words in another order give each number another part. */
function saysAgain(next: Held, old: Held): boolean {
  const wording = ({ item }: Held): string =>
    bareWords(withoutLeadIn(plainWording(item.gist)).replace(/\b(?:always|please|the|from now on)\b/g, ''));
  return wording(next) === wording(old);
}

/** "Use the queue instead" does not say instead of what: it is the latest choice. */
export function replacedAmong(held: HeldItems, { kind, speaker, gist }: DurableItem): Held[] {
  if (kind !== 'decision' || speaker !== 'user' || !/\binstead\W*$/i.test(gist)) return [];
  return held
    .in('decisions')
    .filter(({ promptsSince }) => promptsSince <= 1)
    .slice(-1);
}

/** A baton's item gives way to the same words from the user, which say for certain who wants it and where it applies. */
export function madeOwnAmong(held: HeldItems, { item, certainty }: Held): Held[] {
  const same = held.withId(item.id);
  return same?.item.fromBaton && !item.fromBaton && item.speaker === 'user' && certainty === 'sure' ? [same] : [];
}

function withoutNumbers(terms: Terms): Terms {
  return new Map([...terms].filter(([term]) => !/^[\d.:]+$/.test(term)));
}
