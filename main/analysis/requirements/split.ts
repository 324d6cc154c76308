import type { TextRange } from '../../../shared/audit.ts';
import type { Phase, Requirement, SplitRequest } from '../../../shared/requirements.ts';
import { plainText } from '../../../shared/text.ts';
import { clausesOf } from '../durable/clauses.ts';
import { isForeign } from '../durable/other-languages.ts';
import { QUESTION } from '../durable/statement-cues.ts';
import { maskQuoted, ownSentences, type Sentence } from '../text/sentences.ts';
import { bareWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { ASKING, ENDS_UNFINISHED, PLAINLY_A_VERB, POINTS_BACK, STATES_PURPOSE } from './cues.ts';
import { coreOf, isCommand, phaseOf } from './phases.ts';

interface Piece extends TextRange {
  readonly phase: Phase | null;
  /** A reason goes with what it explains, whatever its own mood. */
  readonly isReason: boolean;
}

const LIST_ITEM = /^\s*(?:[-*+•]|\d{1,3}[.)])\s/;
const BACKGROUND_HEADING = /\b(?:context|background|notes?|environment|versions?|tried|so far|reproduce|already)\b/i;
const JOINT = /\s(?=(?:and|then|also|plus|oh|after that|afterwards|finally|can you|could you)\s)/gi;
const CONTEXT_WORDS = 16;
const NEARBY = 300;
const FILLER =
  /^(?:(?:and|but|also|plus|oh|so|then|um|uh|yeah|ok|okay|well|hey|hi|anyway|basically|btw|please|finally|first|next|now|maybe|after that|(?:can|could|would) you|I (?:want|need) you to)[,\s]+)+/i;
/** The sentence splitter passes over a much longer line as pasted data, but dictation makes such lines too. */
const OVERLONG_LINE = /^.{4000,}$/gm;
const LINE_FULL = /(.{1000,3000}[.!?。]|.{1000,3000}(?= and )|.{1000,3000}) /gy;

/** Parts a request into what it asks for, in the user's own words. Pasted code and output ask for nothing. */
export function splitRequest(request: string): SplitRequest {
  const text = reflowed(plainText(request));
  const lines = text.split('\n');
  const requirements = new Map<string, Requirement>();
  const passedOver: string[] = [];
  let [before, lastLine] = ['', -1];
  for (const sentence of ownSentences(text)) {
    const opensItem = sentence.line !== lastLine && LIST_ITEM.test(lines[sentence.line] ?? '');
    lastLine = sentence.line;
    if (isOnlyTitle(sentence)) continue;
    const asked = askedIn(sentence.text, opensItem && !BACKGROUND_HEADING.test(sentence.heading));
    if (asked.length === 0 && plainOf(sentence.text) !== '') passedOver.push(sentence.text);
    for (const { phase, text: own } of asked) {
      const pointsBack = before !== '' && leansOnContext({ phase, text: own });
      const whole = pointsBack ? `${own} (about: ${firstWords(before)})` : own;
      if (!requirements.has(bareWords(whole))) requirements.set(bareWords(whole), { phase, text: whole });
      if (!pointsBack) before = own;
    }
    if (asked.length === 0 && sentence.text.split(' ').length > 3) before = tidy(sentence.text);
  }
  return { requirements: [...requirements.values()], passedOver };
}

/** Joins lines that an editor wrapped, and breaks those that never end. A box before an item is no part of it. */
function reflowed(text: string): string {
  const lines = text.replace(/^([ \t]*[-*+] )\[[ x]\] /gim, '$1').split('\n');
  const wraps = (line: string, next = ''): boolean =>
    line.length >= 50 &&
    /^ {0,3}[^\s`|>#$]/.test(line) &&
    /[\p{L},]/u.test(line.slice(-1)) &&
    /^ {0,3}\p{Ll}/u.test(next);
  return lines
    .map((line, at) => line + (wraps(line, lines[at + 1]) ? ' ' : '\n'))
    .join('')
    .replace(OVERLONG_LINE, (line) => line.replace(LINE_FULL, '$1\n'));
}

/** "Please fix the following:" only opens a list, where "Rename these flags:" also says what to do with it. */
function isOnlyTitle({ isHeading, text }: Sentence): boolean {
  return isHeading && (!isCommand(coreOf(plainOf(text))) || /\b(?:the following|this|these|things)\W*$/i.test(text));
}

/** In the later phases, "it" is the work as a whole. After a condition, it is what the condition named. */
function leansOnContext({ phase, text }: Requirement): boolean {
  return (phase === 'investigate' || phase === 'implement') && POINTS_BACK.test(plainOf(text).replace(ASKING, ''));
}

/** Whole words only: half a secret would fit no rule when the plan is redacted. */
function firstWords(text: string): string {
  const words = text.split(' ');
  return words.length > CONTEXT_WORDS ? `${words.slice(0, CONTEXT_WORDS).join(' ')} …` : text;
}

function plainOf(text: string): string {
  return withoutLeadIn(plainWording(maskQuoted(text)));
}

function tidy(text: string): string {
  const bare = text
    .trim()
    .replace(FILLER, '')
    .replace(/(?:[\s,;:.!]|\b(?:and|thanks|please)$)+$/i, '');
  // A name such as `useCart` or cart.js keeps its case.
  return bare.replace(/^\p{Ll}(?=[\p{Ll}']*(?:[ ,]|$))/u, (first) => first.toUpperCase());
}

function askedIn(sentence: string, isListed: boolean): Requirement[] {
  // Mood is known only for English, so elsewhere no sentence is passed over.
  if (isForeign(sentence)) return [{ phase: 'implement', text: tidy(sentence) }];
  const asked: (TextRange & { phase: Phase })[] = [];
  let openedAt: number | undefined;
  for (const { start, end, phase, isReason } of piecesOf(sentence, isListed)) {
    const last = asked.at(-1);
    openedAt ??= start;
    if (last && (phase === null || isReason)) asked[asked.length - 1] = { ...last, end };
    else if (phase !== null) asked.push({ start: last ? start : openedAt, end, phase });
  }
  const isPolite = (text: string): boolean => isCommand(coreOf(plainOf(text)));
  return asked.map(({ start, end, phase }) => {
    const text = tidy(sentence.slice(start, end));
    return { phase, text: isPolite(text) ? text.replace(/\?+$/, '') : text };
  });
}

function piecesOf(sentence: string, isListed: boolean): Piece[] {
  return clausesOf(sentence).flatMap((clause, clauseAt) => {
    const starts = [clause.start, ...jointsIn(sentence.slice(clause.start, clause.end)).map((at) => clause.start + at)];
    return starts.map((start, at) => {
      const end = starts[at + 1] ?? clause.end;
      const phase = phaseOf(plainOf(sentence.slice(start, end)), isListed && clauseAt + at === 0);
      const isAfterthought = clause.link === 'comma' && !isCommand(coreOf(plainOf(sentence.slice(start, end))));
      const isReason = at === 0 && (clause.link === 'reason' || (isAfterthought && phase === 'investigate'));
      return { start, end, phase, isReason };
    });
  });
}

/** Where "and", "then" or "also" begins another request. */
function jointsIn(clause: string): number[] {
  const masked = maskQuoted(clause).replace(/\([^()]*\)/g, (aside) => 'q'.repeat(aside.length));
  const joints: number[] = [];
  for (const { index } of masked.matchAll(JOINT)) {
    const left = masked.slice(Math.max(joints.at(-1) ?? 0, index - NEARBY), index);
    if (beginsRequest(coreOf(plainOf(left)), masked.slice(index + 1, index + NEARBY))) joints.push(index + 1);
  }
  return joints;
}

/** "Save and load the file" is one request, and so is "remove the import and export buttons". */
function beginsRequest(left: string, following: string): boolean {
  if (!left.includes(' ') || ENDS_UNFINISHED.test(left)) return false;
  // In "will it also run offline?" the verb belongs to the question.
  if (QUESTION.test(left) && /^(?:also|then)\b/i.test(following)) return false;
  const right = plainOf(following);
  const core = coreOf(right);
  if (/^(?:and )?(?:then|also|plus)\b/i.test(following) || ASKING.test(right))
    return isCommand(core) || /^(?:i|we) (?:want|need|would like)\b/.test(right);
  return isCommand(core) && PLAINLY_A_VERB.test(core) && !STATES_PURPOSE.test(left);
}
