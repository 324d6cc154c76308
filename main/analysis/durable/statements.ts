import type { Speaker, StatedKind } from '../../../shared/audit.ts';
import { ownSentences, type Sentence } from '../text/sentences.ts';
import { sharedWeight, type Terms, termsOf, weightOf } from '../text/terms.ts';
import { plainWording } from '../text/wording.ts';
import { kindOfAside } from './asides.ts';
import { type ClauseInContext, kindOfAgentClause, kindOfUserClause, ONLY_LATER } from './classify.ts';
import { type Clause, clausesOf, isImperative } from './clauses.ts';
import { isForeign } from './other-languages.ts';
import {
  CALL_FOR_HELP,
  DECISION_HEADING,
  LIFTING,
  OFFER,
  PAST,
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

/** Offsets into the message. */
interface Draft {
  readonly kind: StatedKind;
  readonly aside: boolean;
  /** What leads up to the gist in its sentence is shown with it. */
  readonly start: number;
  readonly gistStart: number;
  gistEnd: number;
  end: number;
  reasonStart?: number;
}

interface Reading {
  readonly clause: Clause;
  readonly kind: StatedKind | null;
  readonly sentence: Sentence;
  readonly context: ClauseInContext;
  readonly aside?: true;
}

const LONGEST_SENTENCE = 1500;
const LONGEST_ASIDE = 160;
const POINTS_BACK =
  /^(?:it|they|which|treat as)\b|^(?:that|this|those|these)(?: one)?(?:'s| (?:is|are|has|have|needs?|stays?|goes|can|should|must|will|still))\b|\b(?:it|them|that(?: one)?|those)(?: (?:on|to|in|for|up|back|out|alone|as|is|at|later|tomorrow|next|too|when|after|before|eventually)\b|[.!]?$)|它/;
const ASSENT = /^(?:continue|proceed|carry on|go on|do it|do that|commit|yes|no)\b/;
const OWN_RULE = /^(?:do not|never|always|no|keep|leave|avoid)\b/;
/** Most of what an agent writes holds neither a choice nor a leftover, and need not be parsed. */
const AGENT_HINT =
  /decid|decision|chos|choos|pick|opt(?:ed|ing)|settl|went |go(?:ne|ing)? (?:with|for)|stick|staying|keeping|l use|the (?:better|best|right|safer|simpler|cleaner)|choice|rule[ds] out|rejected|landed|switching|overkill|so I |, not |what I|rather than|instead of|next|remain|to ?do|still|yet|[^\0-\u024f\u2000-\u2bff\ud800-\uffff]/i;

/** The durable statements of a prompt. `lastReply` is what it answers. */
export function userStatements(message: string, lastReply: string): Statement[] {
  const readings = read(message, ownSentences(message), 'user', lastReply === '');
  return assemble(message, withAsides(withAnswerToOffer(readings, message, lastReply), lastReply === ''));
}

/** The durable statements of a reply. `question` is the prompt that it answers, if it is the first to. */
export function agentStatements(message: string, question: string): Statement[] {
  if (
    / or [^.?]*\?\s*$/.test(question.slice(-200)) &&
    !/\b(?:is|are|do|does|did|was|were) (?:it|we|that|this|the|you)\b/i.test(question.slice(-200))
  ) {
    return assemble(
      message,
      withAnswerToOffer(read(message, ownSentences(message), 'agent', false), message, question),
    );
  }
  if (!AGENT_HINT.test(message)) return [];
  const hinted = ownSentences(message).filter(({ text, heading }) => AGENT_HINT.test(text) || AGENT_HINT.test(heading));
  return assemble(message, read(message, hinted, 'agent', false));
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
      const own = classify(context);
      const kind = index === 0 && listed && (own === null || listed === 'constraint') ? listed : own;
      return { clause, kind, sentence, context };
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
  const closing = lastReply.slice(-600);
  if (!OFFER.test(plainWording(closing)) && !/ or [^.]*[?.]\s*$/.test(lastReply.length < 600 ? closing : ''))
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

/** A sentence in which no cue found anything can still be an aside. */
function withAsides(readings: readonly Reading[], opensTask: boolean): Reading[] {
  const taken = new Set(readings.filter(({ kind }) => kind !== null).map(({ sentence }) => sentence));
  return readings.map((reading) => {
    const kind =
      taken.has(reading.sentence) || reading.clause.link !== 'new'
        ? null
        : kindOfAside(reading.context, plainWording(reading.sentence.text));
    // An opening message is mostly an account of the task.
    if (opensTask && kind !== 'constraint') return reading;
    return kind ? { ...reading, kind, aside: true } : reading;
  });
}

/** Joins clauses into statements: each takes what it refers to from before it, and its reason from after it. */
function assemble(message: string, readings: readonly Reading[]): Statement[] {
  const drafts: Draft[] = [];
  let open: Draft | null = null;
  for (const [index, reading] of readings.entries()) {
    const { clause, kind, sentence } = reading;
    const before = readings[index - 1];
    const sameSentence = before?.sentence === sentence;
    const leans = kind !== null && !reading.aside && leansOnPrevious(message, clause);
    if (!sameSentence || (clause.link === 'new' && !leans && !/^not?\b/.test(kind ? '' : clause.plain))) open = null;
    if (open && !(kind && !leans && standsApart(reading, open))) {
      extend(open, reading);
    } else if (kind) {
      open = draftOf(reading, kind, leans, before, drafts);
      drafts.push(open);
    }
  }
  return drafts.map((draft) => statementOf(message, draft)).filter(({ gist }) => weightOf(termsOf(gist)) >= 0.5);
}

/** Starts a statement. One that leans on an earlier statement takes that one's place among the drafts. */
function draftOf(
  { clause, sentence, aside }: Reading,
  kind: StatedKind,
  leans: boolean,
  before: Reading | undefined,
  drafts: Draft[],
): Draft {
  const sameSentence = before?.sentence === sentence;
  const isSpokenFor = (drafts.at(-1)?.end ?? 0) > (before?.sentence.start ?? 0) && drafts.at(-1)?.kind === kind;
  const borrows =
    leans &&
    (sameSentence ||
      (before?.sentence.line === sentence.line &&
        !before.context.asked &&
        !QUESTION.test(before.clause.plain) &&
        !isSpokenFor));
  const from = borrows && before ? (sameSentence ? before.clause.start : before.sentence.start) : clause.start;
  const absorbed = (drafts.at(-1)?.end ?? 0) > from ? drafts.pop() : undefined;
  const gistStart = Math.min(from, absorbed?.gistStart ?? from);
  const isLedUpTo =
    sameSentence && clause.link !== 'new' && (drafts.at(-1)?.end ?? 0) <= before.clause.start && isGround(before);
  return {
    kind: absorbed && !absorbed.aside && absorbed.kind !== 'fact' ? absorbed.kind : kind,
    aside: aside === true,
    start: Math.min(absorbed?.start ?? gistStart, isLedUpTo ? before.clause.start : gistStart),
    gistStart,
    gistEnd: clause.end,
    end: clause.end,
  };
}

/** "The box is shared" in "The box is shared, so stick to two cores". */
function isGround({ clause: { plain } }: Reading): boolean {
  return (
    plain.length <= LONGEST_ASIDE / 2 &&
    plain.includes(' ') &&
    !isImperative(plain) &&
    ![REMARK, QUESTION, LIFTING, PAST].some((pattern) => pattern.test(plain))
  );
}

/** "So leave it alone" means nothing without the clause before it. */
function leansOnPrevious(message: string, clause: Clause): boolean {
  const weight = weightOf(termsOf(message.slice(clause.start, clause.end)));
  return weight < 1 || ONLY_LATER.test(clause.plain) || (weight <= 3 && POINTS_BACK.test(clause.plain));
}

function standsApart({ clause, kind }: Reading, open: Draft): boolean {
  if (clause.link === 'reason') return false;
  if (open.kind === 'fact') return true;
  if (kind === 'fact' || (kind === open.kind && kind !== 'constraint')) return false;
  if (kind !== open.kind)
    return clause.link === 'consequence' || kind === 'constraint'
      ? OWN_RULE.test(clause.plain) || isImperative(clause.plain)
      : true;
  return clause.link === 'comma' && OWN_RULE.test(clause.plain) && clause.plain.split(' ').length > 3;
}

function extend(draft: Draft, { clause, kind }: Reading): void {
  if (clause.end - draft.gistEnd > LONGEST_ASIDE) return;
  if (clause.link === 'reason') draft.reasonStart ??= clause.start;
  else if (kind && draft.kind === 'fact' && kind !== 'fact') Object.assign(draft, { kind, gistEnd: clause.end });
  draft.end = clause.end;
}

function statementOf(message: string, { kind, aside, start, gistStart, gistEnd, end, reasonStart }: Draft): Statement {
  const cut = (from: number, to: number): string => message.slice(from, to).replace(/[.。,;\s]+$/, '');
  return {
    kind,
    aside,
    text: cut(start, end),
    gist: cut(gistStart, gistEnd),
    ...(reasonStart ? { reason: cut(reasonStart, end) } : {}),
  };
}
