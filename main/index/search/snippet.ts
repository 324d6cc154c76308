import { type Mark, type Matcher, marksIn } from '../../../shared/search/marks.ts';
import type { MarkedText } from '../../../shared/search/results.ts';
import { fold } from '../../../shared/search/words.ts';
import type { Passage } from './passages.ts';

/** Little comes before the match, so that it is still in view in a narrow list. */
const CHARACTERS = { before: 24, all: 160 };
const MARKS_WEIGHED = 100;

interface Spot {
  readonly passage: Passage;
  readonly mark: Mark;
  /** How many different matches a snippet from here would show. */
  readonly variety: number;
}

function spotsIn(passage: Passage, match: Matcher, terms: number): Spot[] {
  const marks = marksIn(passage.text, match, terms > 1 ? MARKS_WEIGHED : 1);
  const found = marks.map((mark) => fold(passage.text.slice(...mark)));
  return marks.map((mark, at) => {
    const beyond = marks.findIndex(([start]) => start > mark[0] + CHARACTERS.all - CHARACTERS.before * 2);
    return { passage, mark, variety: new Set(found.slice(at, beyond < 0 ? undefined : beyond)).size };
  });
}

function cutAround(text: string, [from, to]: Mark): string {
  const start = Math.max(0, from - CHARACTERS.before);
  const end = Math.max(to, start + CHARACTERS.all);
  const before = text.slice(start, from);
  const after = text.slice(to, end);
  // Each cut falls on a space if one is near, and never inside a character.
  const lead = start > 0 ? `…${before.replace(/^\S*\s+|^[\udc00-\udfff]/, '')}` : before;
  const tail = end < text.length ? `${after.replace(/\s+\S{0,20}$|[\ud800-\udbff]$/, '')}…` : after;
  return (lead + text.slice(from, to) + tail).replace(/\s+/g, ' ').trim();
}

/** The line of an event that shows the most of what was asked for, and its passage. Failing any, the event's start. */
export function snippetOf(
  passages: Iterable<Passage>,
  match: Matcher,
  terms: number,
): Omit<Passage, 'text'> & { snippet: MarkedText } {
  let best: Spot | undefined;
  let opening = '';
  for (const passage of passages) {
    if (opening.length < CHARACTERS.all) opening += `${opening && ' · '}${passage.text.slice(0, CHARACTERS.all + 1)}`;
    for (const spot of spotsIn(passage, match, terms)) {
      if (Math.min(spot.variety, terms) > (best?.variety ?? 0)) best = spot;
    }
    if (best && best.variety >= terms) break;
  }
  const { text: whole, ...place } = best?.passage ?? { text: opening };
  const text = cutAround(whole, best?.mark ?? [0, 0]);
  return { ...place, snippet: { text, marks: marksIn(text, match) } };
}
