import type { DurableItem } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { phraseSieve } from '../text/phrases.ts';
import { ownSentences } from '../text/sentences.ts';
import { type Terms, termsOf } from '../text/terms.ts';
import { NearSentences } from './near-sentences.ts';

/** What else was said near an item. A passage that follows these sentences is a report of them, not of the item. */
export interface Surroundings {
  readonly sentences: NearSentences;
  /** Of the message before its own, its own and the next. A terse choice is spelt out in the offer and in the answer. */
  readonly adjacent: Readonly<Record<'before' | 'own' | 'after', Terms>>;
}

/** Bounded, so that a passage meets as many sentences by chance in a long session as in a short one. */
const MESSAGES_EACH_WAY = 5;
const NEAR = Array.from({ length: 2 * MESSAGES_EACH_WAY + 1 }, (_, at) => at - MESSAGES_EACH_WAY);
const SENTENCES_A_MESSAGE = 8;

export function surroundingsIn(
  history: readonly HistoryEvent[],
  items: readonly DurableItem[],
): (item: DurableItem) => Surroundings {
  const messages = history.filter(({ kind }) => kind === 'prompt' || kind === 'reply');
  const positions = new Map(messages.map(({ sessionId, seq }, at) => [`${sessionId} ${seq}`, at]));
  const itemsIn = phraseSieve(items.map(({ text }) => text));
  const read = new Map<number, Terms[]>();
  const sentencesAt = (at: number): Terms[] => {
    const message = messages[at];
    const sentences = read.get(at) ?? (message ? beside(itemsIn(message.text), message) : []);
    read.set(at, sentences);
    return sentences;
  };
  /** The items of one message come one after another. */
  let latest: { readonly at: number; readonly surroundings: Surroundings } | undefined;
  return ({ place, gist }) => {
    const placed =
      positions.get(`${place.sessionId} ${place.seq}`) ??
      messages.findLastIndex(({ sessionId, seq }) => sessionId === place.sessionId && seq <= place.seq);
    // An item from a checkpoint has no place in this history, only its words.
    const at = placed >= 0 ? placed : messages.findIndex(({ text }) => text.includes(gist));
    if (latest?.at !== at) latest = { at, surroundings: surroundingsAt(at, sentencesAt) };
    return latest.surroundings;
  };
}

function surroundingsAt(at: number, sentencesAt: (at: number) => readonly Terms[]): Surroundings {
  const termsAt = (index: number): Terms => united(sentencesAt(index));
  return {
    sentences: new NearSentences(NEAR.flatMap((step) => sentencesAt(at + step))),
    adjacent: { before: termsAt(at - 1), own: termsAt(at), after: termsAt(at + 1) },
  };
}

function united(all: readonly Terms[]): Terms {
  const union = new Map<string, number>();
  for (const terms of all) for (const [term, weight] of terms) union.set(term, weight);
  return union;
}

/** Each compaction reads the same messages, and most of them still hold the same items. */
const lastRead = new WeakMap<HistoryEvent, { readonly rest: string; readonly sentences: Terms[] }>();

function beside(items: readonly string[], message: HistoryEvent): Terms[] {
  const rest = items.reduce((text, item) => text.replace(item, ' '), message.text);
  const known = lastRead.get(message);
  if (known?.rest === rest) return known.sentences;
  const sentences = ownSentences(rest)
    .slice(0, SENTENCES_A_MESSAGE)
    .map(({ text }) => termsOf(text));
  lastRead.set(message, { rest, sentences });
  return sentences;
}
