import type { DurableItem, Place } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { type ShortAnswer, shortAnswerTo } from '../../analysis/durable/short-answers.ts';
import { placeOf } from '../../analysis/identity.ts';

export interface PlacedAnswer extends ShortAnswer {
  readonly place: Place;
}

/** By the prompt that gives each. A reply that work followed was not waiting for an answer. */
export function shortAnswersIn(history: readonly HistoryEvent[]): Map<HistoryEvent, PlacedAnswer> {
  const answers = new Map<HistoryEvent, PlacedAnswer>();
  let reply = '';
  for (const event of history) {
    const answer = event.kind === 'prompt' ? shortAnswerTo(reply, event.text) : undefined;
    if (answer) answers.set(event, { ...answer, place: placeOf(event) });
    if (event.kind === 'reply') reply = event.text;
    else if (event.kind === 'prompt' || event.kind === 'tool') reply = '';
  }
  return answers;
}

export function isSaidIn({ place }: DurableItem, answer: PlacedAnswer): boolean {
  return place.seq === answer.place.seq && place.sessionId === answer.place.sessionId;
}
