import type { Term } from './query.ts';
import { fold, isUnspaced, SEPARATOR, SPACED_LETTER, unfolder } from './words.ts';

/** A stretch of a text to highlight. */
export type Mark = readonly [start: number, end: number];

/** Gives the first `limit` matches in folded text, in order and without overlaps. */
export type Matcher = (folded: string, limit: number) => Mark[];

// Compiled once: a pattern with these classes for each word of each query takes longer to build than the search does.
const WORD_START = new RegExp(`(?<!${SPACED_LETTER})`, 'vy');
const REST_OF_WORD = new RegExp(`${SPACED_LETTER}*`, 'vy');
const GAP = new RegExp(`${SEPARATOR}*`, 'vy');

/** Where a sticky pattern ends when it is tried at a place; -1 if it fails there. */
function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

function endOfTerm(folded: string, { words, isPrefix }: Term, start: number): number | undefined {
  let at = start;
  for (const [position, word] of words.entries()) {
    at = skip(GAP, folded, at);
    if (!folded.startsWith(word, at)) return undefined;
    const end = at + word.length;
    if (!isUnspaced(word) && skip(WORD_START, folded, at) < 0) return undefined;
    at = isUnspaced(word) ? end : skip(REST_OF_WORD, folded, end);
    if (at > end && !(isPrefix && position === words.length - 1)) return undefined;
  }
  return at;
}

function matchTerm(folded: string, term: Term, limit: number): Mark[] {
  const [first] = term.words;
  const marks: Mark[] = [];
  if (!first) return marks;
  for (let at = folded.indexOf(first); at >= 0 && marks.length < limit; ) {
    const end = endOfTerm(folded, term, at);
    if (end !== undefined) marks.push([at, end]);
    at = folded.indexOf(first, end ?? at + 1);
  }
  return marks;
}

/** Finds what the index finds for any of these terms. */
export function termMatcher(terms: readonly Term[]): Matcher {
  return (folded, limit) => {
    const all = terms.flatMap((term) => matchTerm(folded, term, limit)).sort((a, b) => a[0] - b[0] || b[1] - a[1]);
    const marks: Mark[] = [];
    for (const mark of all) if (mark[0] >= (marks.at(-1)?.[1] ?? 0)) marks.push(mark);
    return marks.slice(0, limit);
  };
}

/** Finds these very characters, also inside a word. */
export function literalMatcher(text: string): Matcher {
  const escaped = fold(text).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  if (escaped.trim() === '') return () => [];
  const pattern = new RegExp(escaped.replace(/\s+/g, '\\s+'), 'g');
  return (folded, limit) => {
    const marks: Mark[] = [];
    for (const { 0: found, index } of folded.matchAll(pattern)) {
      if (marks.push([index, index + found.length]) >= limit) break;
    }
    return marks;
  };
}

export function marksIn(text: string, match: Matcher, limit = Number.POSITIVE_INFINITY): Mark[] {
  const unfold = unfolder(text);
  return match(fold(text), limit).map(([start, end]) => [unfold(start), unfold(end)]);
}
