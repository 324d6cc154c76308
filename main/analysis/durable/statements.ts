import type { Speaker, StatedKind } from '../../../shared/audit.ts';
import { ownSentences, type Sentence } from '../text/sentences.ts';
import { sharedWeight, type Terms, termsOf } from '../text/terms.ts';
import { plainWording } from '../text/wording.ts';
import { isChatter } from './chatter.ts';
import { kindOfAgentClause, kindOfUserClause } from './classify.ts';
import { clausesOf } from './clauses.ts';
import { readReply, type Utterance } from './kinds.ts';
import { isForeign } from './other-languages.ts';
import { type Point, pointsOf, type Reading } from './points.ts';
import { withRestOfSentence } from './rest-of-sentence.ts';
import { type Certainty, standingOf } from './standing.ts';
import {
  AGENT_CONTRAST,
  CALL_FOR_HELP,
  DECISION_HEADING,
  LIFTING,
  OFFER,
  QUESTION,
  REMARK,
  RULE_HEADING,
  SYMPTOM,
  TODO_HEADING,
} from './statement-cues.ts';
import { withSubstitutes } from './substitutes.ts';
import { allPointsOf } from './uncued.ts';

export interface Statement {
  readonly kind: StatedKind;
  readonly text: string;
  readonly gist: string;
  readonly reason?: string;
  readonly certainty: Certainty;
}

const LONGEST_SENTENCE = 1500;
/** Nobody states a rule at such length without a single cue. */
const LONGEST_UNCUED = 240;
const CLOSING = 600;
const CODE = /[-=]>|[{}]|\w\(/;
const ASSENT = /^(?:continue|proceed|carry on|go on|do it|do that|commit|yes|no)\b/;
/** Most of what an agent writes holds neither a choice nor a leftover, and need not be parsed. */
const AGENT_HINT =
  /decid|decision|chos|choos|pick|opt(?:ed|ing)|settl|went |go(?:ne|ing)? (?:with|for)|stick|staying|keeping|l use|the (?:better|best|right|safer|simpler|cleaner)|choice|rule[ds] out|rejected|landed|switching|overkill|so I |, not |what I|rather than|instead of|opposed to|favou?r of|place of|preference to|way to go| fit\b|(?:er|sense|bet) than|next|remain|to ?do|still|yet|[^\0-\u024f\u2000-\u2bff\ud800-\uffff]/i;

/** Nobody says this many things in passing at once: the message holds pasted text. */
const MOST_UNSURE = 20;
const LONGEST_REPORT = 700;

/** The durable statements of a message. `previous` is the other side's message that it answers, or empty. */
export function statementsOf(message: string, speaker: Speaker, previous: string): Statement[] {
  const judged = utterancesOf(message, speaker, previous).map((utterance) => ({
    ...utterance.point,
    ...standingOf(utterance),
  }));
  const statements = (
    speaker === 'user' ? withRestOfSentence(message, withSubstitutes(message, judged)) : judged
  ).flatMap((point) => (point.kind && !isChatter(point.text) ? statementOf(point, point.kind, point.certainty) : []));
  const sure = statements.filter(({ certainty }) => certainty === 'sure');
  return statements.length - sure.length > MOST_UNSURE ? sure : statements;
}

/** Every point that a message makes, but for its questions and its code. */
export function utterancesOf(
  message: string,
  speaker: Speaker,
  previous: string,
): (Utterance & { readonly point: Point })[] {
  const readings = speaker === 'user' ? userReadings(message, previous) : agentReadings(message, previous);
  const isReadInFull = speaker === 'user' || isReport(message);
  const points = (isReadInFull ? allPointsOf(message, readings) : pointsOf(message, readings)).filter(
    ({ kind, text }) => kind !== null || (text.length <= LONGEST_UNCUED && !CODE.test(text)),
  );
  const follows = points.length > 0 ? readReply(previous.slice(-CLOSING), previous.length > CLOSING) : null;
  return points.map((point, position) => {
    const { text, kind: cued, start, head } = point;
    const { foreign, describesTask } = head.context;
    const leadIn = message.slice(Math.max(head.sentence.start, points[position - 1]?.end ?? 0), start);
    const neighbours = [points[position - 1], points[position + 1]].map((other) => (other ? other.kind : 'edge'));
    return { point, speaker, text, leadIn, cued, foreign, describesTask, position, neighbours, follows };
  });
}

function userReadings(message: string, lastReply: string): Reading[] {
  const readings = read(message, ownSentences(message), 'user', lastReply === '');
  return withAnswerToOffer(readings, message, lastReply);
}

/** A few sentences of prose. Any other reply is an explanation or a plan, in which only what has a cue is read. */
function isReport(reply: string): boolean {
  return reply.length <= LONGEST_REPORT && !/^\s*(?:[-*+•#]|\d+[.)]|```)|:\s*$/m.test(reply);
}

function agentReadings(message: string, question: string): Reading[] {
  const closing = question.slice(-200);
  const asksToChoose =
    / or [^.?]*\?\s*$/.test(closing) &&
    !/\b(?:is|are|do|does|did|was|were) (?:it|we|that|this|the|you)\b/i.test(closing);
  if (asksToChoose) return withAnswerToOffer(read(message, ownSentences(message), 'agent', false), message, question);
  if (isReport(message)) return read(message, ownSentences(message), 'agent', false);
  if (!AGENT_HINT.test(message)) return [];
  const hinted = ownSentences(message).filter(({ text, heading }) => AGENT_HINT.test(text) || AGENT_HINT.test(heading));
  return read(message, hinted, 'agent', false);
}

function statementOf({ text, gist, reason }: Point, kind: StatedKind, certainty: Certainty): Statement {
  return { kind, certainty, text, gist, ...(reason ? { reason } : {}) };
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
