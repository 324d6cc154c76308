import type { StatedKind, TextRange } from '../../../shared/audit.ts';
import type { Sentence } from '../text/sentences.ts';
import { termsOf, weightOf } from '../text/terms.ts';
import { type ClauseInContext, ONLY_LATER } from './classify.ts';
import { type Clause, isImperative } from './clauses.ts';
import { isPlainRule } from './rule-cues.ts';
import { LIFTING, QUESTION, REMARK } from './statement-cues.ts';

/** A clause, and what the cues make of it. */
export interface Reading {
  readonly clause: Clause;
  readonly kind: StatedKind | null;
  readonly sentence: Sentence;
  readonly context: ClauseInContext;
  /** Its kind comes from the heading over its list. */
  readonly isListed: boolean;
  /** It opens a point in which no cue found anything. */
  readonly uncued?: true;
}

/** Clauses that make one point. */
export interface Point extends TextRange {
  readonly kind: StatedKind | null;
  readonly text: string;
  readonly gist: string;
  readonly reason?: string;
  /** The clause that it was built around. */
  readonly head: Reading;
}

/** Offsets into the message. */
interface Draft {
  kind: StatedKind | null;
  readonly head: Reading;
  /** What leads up to the gist in its sentence is shown with it. */
  readonly start: number;
  readonly gistStart: number;
  gistEnd: number;
  end: number;
  reasonStart?: number;
}

const LONGEST_ASIDE = 160;
const POINTS_BACK =
  /^(?:it|they|which|treat as)\b|^(?:that|this|those|these)(?: one)?(?:'s| (?:is|are|has|have|needs?|stays?|goes|can|should|must|will|still))\b|\b(?:it|them|that(?: one)?|those)(?: (?:on|to|in|for|up|back|out|alone|as|is|at|later|tomorrow|next|too|when|after|before|eventually)\b|[.!]?$)|它/;
/** "Never on the live site" takes its verb from the clause before it. */
const ELLIPTICAL = /^(?:never|not|only) (?:at|on|in|to|from|by|with|through|for|the|an?)\b|^(?:never|not) \S+$/;
const OWN_RULE = /^(?:do not|never|always|no|keep|leave|avoid)\b/;

/** Joins clauses into points: each takes what it refers to from before it, and its reason from after it. */
export function pointsOf(message: string, readings: readonly Reading[]): Point[] {
  const drafts: Draft[] = [];
  let open: Draft | null = null;
  for (const [index, reading] of readings.entries()) {
    const { clause, kind, sentence } = reading;
    const before = readings[index - 1];
    const sameSentence = before?.sentence === sentence;
    const leans = kind !== null && leansOnPrevious(message, clause);
    if (!sameSentence || (clause.link === 'new' && !leans && !/^not?\b/.test(kind ? '' : clause.plain))) open = null;
    if (open && !reading.uncued && !(kind && !leans && standsApart(reading, open))) {
      extend(open, reading);
    } else if (kind || reading.uncued) {
      open = draftOf(reading, leans, before, drafts);
      drafts.push(open);
    }
  }
  return drafts.map((draft) => pointOf(message, draft)).filter(({ gist }) => weightOf(termsOf(gist)) >= 0.5);
}

/** Starts a point. One that leans on an earlier point takes that one's place among the drafts. */
function draftOf(head: Reading, leans: boolean, before: Reading | undefined, drafts: Draft[]): Draft {
  const { clause, sentence, kind } = head;
  const sameSentence = before?.sentence === sentence;
  const isSpokenFor = (drafts.at(-1)?.end ?? 0) > (before?.sentence.start ?? 0) && Boolean(drafts.at(-1)?.kind);
  const borrows =
    leans &&
    (sameSentence ||
      (before?.sentence.line === sentence.line &&
        !before.context.asked &&
        !before.context.describesTask &&
        !QUESTION.test(before.clause.plain) &&
        !isSpokenFor));
  const from = borrows && before ? (sameSentence ? before.clause.start : before.sentence.start) : clause.start;
  const absorbed = (drafts.at(-1)?.end ?? 0) > from ? drafts.pop() : undefined;
  const continues = sameSentence && clause.link !== 'new' && (drafts.at(-1)?.end ?? 0) <= before.clause.start;
  const gistStart =
    continues && completes(clause, before) ? before.clause.start : Math.min(from, absorbed?.gistStart ?? from);
  const isLedUpTo = continues && isGround(before);
  return {
    kind: absorbed?.kind && absorbed.kind !== 'fact' ? absorbed.kind : kind,
    head,
    start: Math.min(absorbed?.start ?? gistStart, isLedUpTo ? before.clause.start : gistStart),
    gistStart,
    gistEnd: clause.end,
    end: clause.end,
  };
}

/** After a request, a clause that is no command of its own explains or narrows it: "Match on the id, names change". */
function completes({ plain, link }: Clause, before: Reading): boolean {
  if (ELLIPTICAL.test(plain)) return true;
  return link === 'comma' && isImperative(before.clause.plain) && !isImperative(plain) && !isPlainRule(plain);
}

/** "The box is shared" in "The box is shared, so stick to two cores". */
function isGround({ clause: { plain } }: Reading): boolean {
  return (
    plain.length <= LONGEST_ASIDE / 2 &&
    plain.includes(' ') &&
    !isImperative(plain) &&
    ![REMARK, QUESTION, LIFTING].some((pattern) => pattern.test(plain))
  );
}

/** "So leave it alone" means nothing without the clause before it. */
function leansOnPrevious(message: string, clause: Clause): boolean {
  const weight = weightOf(termsOf(message.slice(clause.start, clause.end)));
  return weight < 1 || ONLY_LATER.test(clause.plain) || (weight <= 3 && POINTS_BACK.test(clause.plain));
}

function standsApart({ clause, kind }: Reading, open: Draft): boolean {
  if (clause.link === 'reason') return false;
  if (open.kind === 'fact') return clause.link !== 'consequence';
  if (kind === 'fact' || (kind === open.kind && kind !== 'constraint')) return false;
  if (kind !== open.kind)
    return clause.link === 'consequence' || kind === 'constraint'
      ? OWN_RULE.test(clause.plain) || isImperative(clause.plain)
      : true;
  // After a statement of how things are, "don't change it" is the same rule again. After a command it is another.
  const followsCommand = OWN_RULE.test(open.head.clause.plain) || isImperative(open.head.clause.plain);
  return clause.link === 'comma' && followsCommand && OWN_RULE.test(clause.plain) && clause.plain.split(' ').length > 4;
}

function extend(draft: Draft, { clause, kind }: Reading): void {
  if (clause.end - draft.gistEnd > LONGEST_ASIDE) return;
  if (clause.link === 'reason') draft.reasonStart ??= clause.start;
  else if (kind && draft.kind === 'fact' && kind !== 'fact') Object.assign(draft, { kind, gistEnd: clause.end });
  else if (!draft.kind && draft.reasonStart === undefined) draft.gistEnd = clause.end;
  draft.end = clause.end;
}

function pointOf(message: string, { kind, head, start, gistStart, gistEnd, end, reasonStart }: Draft): Point {
  const cut = (from: number, to: number): string => message.slice(from, to).replace(/[.。,;\s]+$/, '');
  return {
    kind,
    head,
    start,
    end,
    text: cut(start, end),
    gist: cut(gistStart, gistEnd),
    ...(reasonStart ? { reason: cut(reasonStart, end) } : {}),
  };
}
