import type { DurableItem } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { ownSentences } from '../text/sentences.ts';
import { type Terms, termsOf } from '../text/terms.ts';

/** What else was said near an item. A passage that follows these sentences is a report of them, not of the item. */
export interface Surroundings {
  readonly sentences: readonly Terms[];
  /** The terms of all of them. */
  readonly terms: Terms;
  /** Of the message before its own, its own and the next. A terse choice is spelt out in the offer and in the answer. */
  readonly adjacent: Readonly<Record<'before' | 'own' | 'after', Terms>>;
}

/** Bounded, so that a passage meets as many sentences by chance in a long session as in a short one. */
const MESSAGES_EACH_WAY = 5;
const SENTENCES_A_MESSAGE = 8;

export function surroundingsIn(
  history: readonly HistoryEvent[],
  items: readonly DurableItem[],
): (item: DurableItem) => Surroundings {
  const messages = history.filter(({ kind }) => kind === 'prompt' || kind === 'reply');
  const read = new Map<HistoryEvent, Terms[]>();
  const sentencesOf = (message: HistoryEvent): Terms[] => {
    const sentences = read.get(message) ?? besideItems(message, items);
    read.set(message, sentences);
    return sentences;
  };
  return ({ place, gist }) => {
    const placed = messages.findLastIndex(({ sessionId, seq }) => sessionId === place.sessionId && seq <= place.seq);
    // An item from a checkpoint has no place in this history, only its words.
    const at = placed >= 0 ? placed : messages.findIndex(({ text }) => text.includes(gist));
    const near = messages.slice(Math.max(0, at - MESSAGES_EACH_WAY), at + MESSAGES_EACH_WAY + 1);
    const sentences = near.flatMap(sentencesOf);
    const termsAt = (index: number): Terms => united(messages[index] ? sentencesOf(messages[index]) : []);
    const adjacent = { before: termsAt(at - 1), own: termsAt(at), after: termsAt(at + 1) };
    return { sentences, terms: united(sentences), adjacent };
  };
}

function united(all: readonly Terms[]): Terms {
  return new Map(all.flatMap((terms) => [...terms]));
}

function besideItems(message: HistoryEvent, items: readonly DurableItem[]): Terms[] {
  const rest = items.reduce((text, item) => text.replace(item.text, ' '), message.text);
  return ownSentences(rest)
    .slice(0, SENTENCES_A_MESSAGE)
    .map(({ text }) => termsOf(text));
}
