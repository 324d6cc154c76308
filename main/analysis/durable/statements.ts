import type { Speaker, StatedKind } from '../../../shared/audit.ts';
import { ownSentences, type Sentence } from '../text/sentences.ts';
import { sharedWeight, type Terms, termsOf } from '../text/terms.ts';
import { plainWording, UNSPACED } from '../text/wording.ts';
import { kindOfAgentClause, kindOfUserClause } from './classify.ts';
import { clausesOf } from './clauses.ts';
import { readReply, type Utterance, weighUtterance } from './kinds.ts';
import { isForeign } from './other-languages.ts';
import { type Point, pointsOf, type Reading } from './points.ts';
import { type Standing, withRestOfSentence } from './rest-of-sentence.ts';
import { isExplicitRule } from './rule-cues.ts';
import {
  AGENT_CONTRAST,
  CALL_FOR_HELP,
  DECISION_HEADING,
  LIFTING,
  OFFER,
  ONCE,
  QUESTION,
  REMARK,
  RULE_HEADING,
  SYMPTOM,
  TODO_HEADING,
} from './statement-cues.ts';

export interface Statement {
  readonly kind: StatedKind;
  readonly text: string;
  readonly gist: string;
  readonly reason?: string;
  /** An item only for as long as the agent does not take it up. */
  readonly aside: boolean;
}

const LONGEST_SENTENCE = 1500;
/** Nobody states a rule at such length without a single cue. */
const LONGEST_UNCUED = 200;
const CLOSING = 600;
const CODE = /[-=]>|[{}]|\w\(/;
/** The chance of being an item that a point needs, with a cue and without, and above which it is no mere aside. */
const LEAST_CHANCE = { cued: 0.3, uncued: 0.5, sureCued: 0.6, sureUncued: 0.97 } as const;
const ABOUT_THE_MOMENT =
  /^(?:it|this|that|they|he|she) (?!(?:\w+ )?(?:must|has to|is important)\b|(?!is |was ).* (?:on|at) \D*\d)/;
const EXPLICIT_CHOICE =
  /^(?:let us (?:go with|use|stick)|(?:we|i) (?:will stick|(?:have )?(?:decided|chose))|(?:can|could) we)\b/;
const ASSENT = /^(?:continue|proceed|carry on|go on|do it|do that|commit|yes|no)\b/;
/** Most of what an agent writes holds neither a choice nor a leftover, and need not be parsed. */
const AGENT_HINT =
  /decid|decision|chos|choos|pick|opt(?:ed|ing)|settl|went |go(?:ne|ing)? (?:with|for)|stick|staying|keeping|l use|the (?:better|best|right|safer|simpler|cleaner)|choice|rule[ds] out|rejected|landed|switching|overkill|so I |, not |what I|rather than|instead of|opposed to|favou?r of|place of|preference to|way to go| fit\b|(?:er|sense|bet) than|next|remain|to ?do|still|yet|[^\0-\u024f\u2000-\u2bff\ud800-\uffff]/i;

/** The durable statements of a prompt. `lastReply` is what it answers. */
export function userStatements(message: string, lastReply: string): Statement[] {
  const judged = utterancesOf(message, lastReply).map((utterance) => ({
    ...utterance.point,
    ...standingOf(utterance),
  }));
  return withRestOfSentence(message, judged).flatMap((point) =>
    point.kind ? statementOf(point, point.kind, point.aside) : [],
  );
}

function standingOf(utterance: Utterance & { readonly point: Point }): Standing {
  const { cued, point, describesTask } = utterance;
  if (isBeyondDoubt(point)) return { kind: cued, aside: false };
  const { kind, chance } = weighUtterance(utterance);
  const isSure = chance >= (cued ? LEAST_CHANCE.sureCued : LEAST_CHANCE.sureUncued);
  const isLikely = cued ? chance >= LEAST_CHANCE.cued : chance >= LEAST_CHANCE.uncued && !describesTask;
  // An agent takes up a decision by acting on it, and the decision still stands.
  return { kind: isSure || isLikely ? kind : null, aside: !isSure && kind !== 'decision' };
}

/** What is said outright is an item whatever the weights make of its setting. */
function isBeyondDoubt({ kind, head: { clause, isListed, context } }: Point): boolean {
  if (isListed && kind) return true;
  if (kind === 'decision') return EXPLICIT_CHOICE.test(clause.plain);
  return kind === 'constraint' && !context.foreign && isExplicitRule(clause.plain) && !ONCE.test(clause.plain);
}

/** Without a cue, a point has to be prose that can be understood by itself. */
function standsAlone({ text, head: { clause } }: Point): boolean {
  if (text.length > LONGEST_UNCUED || CODE.test(text) || LIFTING.test(plainWording(text))) return false;
  if (ABOUT_THE_MOMENT.test(clause.plain) || ASSENT.test(clause.plain)) return false;
  return UNSPACED.test(text) || text.split(' ').length > 2;
}

/** Every point that a prompt makes, but for its questions. */
export function utterancesOf(message: string, lastReply: string): (Utterance & { readonly point: Point })[] {
  const readings = read(message, ownSentences(message), 'user', lastReply === '');
  const follows = readReply(lastReply.slice(-CLOSING));
  return pointsOf(message, withUncuedPoints(withAnswerToOffer(readings, message, lastReply)))
    .filter((point) => point.kind !== null || standsAlone(point))
    .map((point, position) => {
      const { foreign, describesTask } = point.head.context;
      return { point, text: point.text, cued: point.kind, foreign, describesTask, position, follows };
    });
}

/** The durable statements of a reply. `question` is the prompt that it answers, if it is the first to. */
export function agentStatements(message: string, question: string): Statement[] {
  return pointsOf(message, agentReadings(message, question)).flatMap((point) =>
    point.kind ? statementOf(point, point.kind, false) : [],
  );
}

function agentReadings(message: string, question: string): Reading[] {
  const closing = question.slice(-200);
  const asksToChoose =
    / or [^.?]*\?\s*$/.test(closing) &&
    !/\b(?:is|are|do|does|did|was|were) (?:it|we|that|this|the|you)\b/i.test(closing);
  if (asksToChoose) return withAnswerToOffer(read(message, ownSentences(message), 'agent', false), message, question);
  if (!AGENT_HINT.test(message)) return [];
  const hinted = ownSentences(message).filter(({ text, heading }) => AGENT_HINT.test(text) || AGENT_HINT.test(heading));
  return read(message, hinted, 'agent', false);
}

function statementOf({ text, gist, reason }: Point, kind: StatedKind, aside: boolean): Statement {
  return { kind, aside, text, gist, ...(reason ? { reason } : {}) };
}

function read(message: string, sentences: readonly Sentence[], speaker: Speaker, opensTask: boolean): Reading[] {
  const classify = speaker === 'user' ? kindOfUserClause : kindOfAgentClause;
  const foreign = isForeign(sentences.map(({ text }) => text).join(' '));
  const lastCall = sentences.findLastIndex(({ text }) => CALL_FOR_HELP.test(plainWording(text)));
  return sentences.flatMap((sentence, position) => {
    const describesTask = position <= lastCall || (opensTask && position === 0 && !sentence.heading);
    if (sentence.text.length > LONGEST_SENTENCE || /^#|[:：]\**$/.test(sentence.text)) return [];
    const asked = /[?？]\W*$/.test(sentence.text);
    const listed = asked ? null : kindOfList(sentence, message, speaker);
    return clausesOf(sentence.text).map((inSentence, index) => {
      const clause = { ...inSentence, start: sentence.start + inSentence.start, end: sentence.start + inSentence.end };
      const context = {
        text: message.slice(clause.start, clause.end),
        plain: clause.plain,
        asked,
        foreign,
        describesTask,
      };
      const contrasts = speaker === 'agent' && index === 0 && AGENT_CONTRAST.test(plainWording(sentence.text));
      const own = contrasts ? 'decision' : classify(context);
      const kind = index === 0 && listed && (own === null || listed === 'constraint') ? listed : own;
      return { clause, kind, sentence, context, isListed: index === 0 && listed !== null };
    });
  });
}

/** What the heading over a list makes of the first sentence of each entry. */
function kindOfList({ heading, start, text }: Sentence, message: string, speaker: Speaker): StatedKind | null {
  if (heading === '' || !/(?:^|\n)\s*(?:[-*+•]|\d+[.)])\s+$/.test(message.slice(Math.max(0, start - 12), start)))
    return null;
  const title = plainWording(heading.split(/[.!?] /).at(-1) ?? '');
  if (/^\[x\]|✅|✓/i.test(text)) return null;
  if (speaker === 'agent')
    return /^\W*(?:next steps?|remaining(?: work| tasks)?|still to do|left to do|todo)\W*$/.test(title) ? 'todo' : null;
  if (RULE_HEADING.test(title)) return 'constraint';
  if (DECISION_HEADING.test(title)) return 'decision';
  return TODO_HEADING.test(title) ? 'todo' : null;
}

/** After the agent has laid out alternatives, an opening that names one of them is a decision, however it is put. */
function withAnswerToOffer(readings: Reading[], message: string, lastReply: string): Reading[] {
  const closing = lastReply.slice(-CLOSING);
  if (!OFFER.test(plainWording(closing)) && !/ or [^.]*[?.]\s*$/.test(lastReply.length < CLOSING ? closing : ''))
    return readings;
  const termsIn = ({ clause }: Reading): Terms => termsOf(message.slice(clause.start, clause.end));
  const answer = readings.slice(0, 3).find((reading) => sharedWeight(termsIn(reading), termsOf(closing)) >= 1);
  if (!answer || answer.kind !== null || /[?？]/.test(answer.sentence.text)) return readings;
  if (readings.slice(0, 4).some(({ kind }) => kind === 'decision')) return readings;
  const { plain } = answer.clause;
  if (
    plain.split(' ').length > 10 ||
    [QUESTION, REMARK, SYMPTOM, LIFTING, ASSENT].some((pattern) => pattern.test(plain))
  )
    return readings;
  return readings.map((reading) => (reading === answer ? { ...reading, kind: 'decision' } : reading));
}

/** No list of cues covers all that people say, so a point without one is put forward too, to be weighed. */
function withUncuedPoints(readings: readonly Reading[]): Reading[] {
  const opensPoint = (reading: Reading, at: number): boolean =>
    reading.clause.link === 'new' || readings[at - 1]?.sentence !== reading.sentence;
  const starts = readings.flatMap((reading, at) => (opensPoint(reading, at) ? at : []));
  const uncued = new Set(
    starts.filter((start, index) => readings.slice(start, starts[index + 1]).every(({ kind }) => kind === null)),
  );
  return readings.map((reading, at) =>
    uncued.has(at) && !reading.context.asked && !QUESTION.test(reading.clause.plain)
      ? { ...reading, uncued: true }
      : reading,
  );
}
