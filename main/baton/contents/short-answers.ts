import type { DurableItem, Place } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { type ShortAnswer, shortAnswerTo } from '../../analysis/durable/short-answers.ts';
import { placeOf } from '../../analysis/identity.ts';

export interface PlacedAnswer extends ShortAnswer {
  readonly place: Place;
}

/**
 * By the prompt that gives each. A pick is from the last reply's list, as it is for the item tracker. A yes or a value
 * that comes after more work may be about that work, and is not tied to the reply.
 */
export function shortAnswersIn(history: readonly HistoryEvent[]): Map<HistoryEvent, PlacedAnswer> {
  const answers = new Map<HistoryEvent, PlacedAnswer>();
  let reply = '';
  let hasWorkedSince = false;
  for (const event of history) {
    const answer = event.kind === 'prompt' ? shortAnswerTo(reply, event.text) : undefined;
    if (answer && (answer.picked || !hasWorkedSince)) answers.set(event, { ...answer, place: placeOf(event) });
    if (event.kind === 'reply') [reply, hasWorkedSince] = [event.text, false];
    else if (event.kind === 'prompt') reply = '';
    else if (event.kind === 'tool') hasWorkedSince = true;
  }
  return answers;
}

export function isSaidIn({ place }: DurableItem, answer: PlacedAnswer): boolean {
  return place.seq === answer.place.seq && place.sessionId === answer.place.sessionId;
}
