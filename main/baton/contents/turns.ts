import type { Place } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import type { ShortAnswer } from '../../analysis/durable/short-answers.ts';
import { placeOf } from '../../analysis/identity.ts';
import { watchAnswers } from '../../analysis/redaction/asked-secrets.ts';
import { endsInQuestion } from '../../analysis/text/sentences.ts';
import { termsOf, weightOf } from '../../analysis/text/terms.ts';
import type { Handover } from '../relay/handovers.ts';
import { hasEdits, isAnswered } from './answers.ts';

/** A request with all that followed it, up to the next that asks for something. */
export interface Turn {
  readonly request: string;
  readonly place: Place;
  readonly events: readonly HistoryEvent[];
}

const GO_AHEAD =
  /^(?:\W*\b(?:ok(?:ay)?|yes|yeah|yep|sure|alright|right|good|great|nice|cool|perfect|fine|wow|thanks?|thank you|please|now|and|so|then|lgtm|(?:looks|sounds) (?:good|great)|continue|proceed|resume|go(?: ahead| on| for it)?|carry on|keep going|do (?:it|that|so)|try again|retry|from where you left off)\b)*\W*$/i;
const ABOUT_HANDOVER = /baton|hand-?(?:off|over)|\b(?:continue|carry on|take over|pick (?:\w+ )?up)\b/i;
const LONGEST_REMARK = 200;

/** "ok" and "continue" ask for nothing of their own: the request before them goes on. */
function asksForNothing(text: string): boolean {
  const words = text.trim();
  return words.length <= 80 && !/[^\0-\u024f\P{L}]/u.test(words) && (words.length <= 2 || GO_AHEAD.test(words));
}

export function turnsOf(
  history: readonly HistoryEvent[],
  handovers: readonly Handover[],
  answers: ReadonlyMap<HistoryEvent, ShortAnswer>,
): Turn[] {
  const turns: { request: string; place: Place; events: HistoryEvent[] }[] = [];
  let handover: Handover | undefined;
  const secretOf = watchAnswers();
  for (const event of history) {
    // A hook's brief comes before the first prompt, and waits for it.
    handover = handovers.find((one) => one.event === event) ?? (turns.length === 0 ? handover : undefined);
    const onlyAnswers = secretOf(event) !== undefined || answers.get(event)?.isBare;
    const asks = event.kind === 'prompt' && !asksForNothing(event.text) && !onlyAnswers;
    const opens = event.kind === 'prompt' && (asks || handover || turns.length === 0);
    if (opens) turns.push({ request: event.text, place: placeOf(event), events: [] });
    const turn = turns.at(-1);
    if (turn && !opens) turn.events.push(event);
    if (turn && handover?.baton.goal) turn.request = withCarriedGoal(turn.request, handover.baton.goal);
  }
  return turns;
}

function withCarriedGoal(request: string, goal: string): string {
  const onlyHandsOver = asksForNothing(request) || (request.length <= LONGEST_REMARK && ABOUT_HANDOVER.test(request));
  return onlyHandsOver ? goal : `${goal}\n\n${request}`;
}

/** Too few words to say what it is about. */
export function isSlight(request: string): boolean {
  return weightOf(termsOf(request)) < 2;
}

/** The latest turn that is about work. A remark or a question that was answered without an edit is passed over. */
export function turnInHand(turns: readonly Turn[]): Turn | undefined {
  const isAside = (turn: Turn): boolean =>
    !hasEdits(turn) &&
    isAnswered(turn) &&
    turn.request.length <= LONGEST_REMARK &&
    (endsInQuestion(turn.request) || isSlight(turn.request));
  return turns.findLast((turn) => !isAside(turn)) ?? turns.at(-1);
}
