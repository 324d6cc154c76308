/** Titles, snippets and excerpts are shortened before a session's secrets are known, and a cut can go through one. */
import { groupBy } from '../../../shared/group-by.ts';
import { redactionMark } from '../../../shared/redaction.ts';

/** Less gives little away, and is too often part of a word. */
const SHORTEST_PIECE = 6;
const PLAIN_WORD = /^\p{L}\p{Ll}{1,11}$/u;
const CUT = /( \[…\] |…)/;

/**
 * Takes out the start of a secret before an ellipsis, and the end of one after it. `kinds` has them by value.
 * A plain word stays: people type ellipses too, and "postgres…" is no cut of `postgres123`.
 */
export function createCutHider(kinds: ReadonlyMap<string, string>): (text: string) => string {
  const values = [...kinds.keys()];
  const byStart = groupBy(values, (value) => value.slice(0, SHORTEST_PIECE));
  const byEnd = groupBy(values, (value) => value.slice(-SHORTEST_PIECE));
  const longest = values.reduce((most, { length }) => Math.max(most, length), 0);
  const markOf = (value: string): string => redactionMark(kinds.get(value) ?? 'secret');

  const beforeCut = (text: string): string => {
    for (let at = Math.max(0, text.length - longest); at + SHORTEST_PIECE <= text.length; at++) {
      const value = byStart.get(text.slice(at, at + SHORTEST_PIECE))?.find((one) => one.startsWith(text.slice(at)));
      if (value && !PLAIN_WORD.test(text.slice(at))) return text.slice(0, at) + markOf(value);
    }
    return text;
  };
  const afterCut = (text: string): string => {
    for (let end = Math.min(text.length, longest); end >= SHORTEST_PIECE; end--) {
      const value = byEnd.get(text.slice(end - SHORTEST_PIECE, end))?.find((one) => one.endsWith(text.slice(0, end)));
      if (value && !PLAIN_WORD.test(text.slice(0, end))) return markOf(value) + text.slice(end);
    }
    return text;
  };
  return (text) =>
    text
      .split(CUT)
      .map((piece, at, all) => {
        const rest = at > 0 ? afterCut(piece) : piece;
        return at < all.length - 1 ? beforeCut(rest) : rest;
      })
      .join('');
}
