import type { AttemptChange, FailedAttempt } from '../../../shared/audit.ts';
import { coverage, type Terms, termsOf } from '../text/terms.ts';
import type { Passage } from './passages.ts';

const GIVES_UP = /\b(?:revert|undid|undone|tried|attempt|abandon|did not (?:work|help)|rolled back|backed out)/;
const FAILS = /\b(?:fail|broke|break|error)/;
/** Words of a programming language, which any edit may have. */
const KEYWORD = /^(?:const|let|var|await|async|return|function|def|import|export|new|true|false|null|self|this)$/;

/** A test of whether a passage of a summary tells that this attempt failed. */
export function tellsOfAttempt({ changes, error, outcome, command }: FailedAttempt): (passage: Passage) => boolean {
  const novelties = changes.map(noveltyOf);
  const quotable = [...novelties, termsOf(error ?? ''), ...(outcome === 'unresolved' ? [termsOf(command)] : [])];
  const telling = novelties.flatMap((terms) => [...terms].flatMap(([term, weight]) => (weight >= 1 ? term : [])));
  return ({ plain, lineTerms }) => {
    const givesUp = GIVES_UP.test(plain);
    // An idea that was given up is told in prose, where one word of its code may be all that shows.
    if (givesUp && telling.some((term) => lineTerms.has(term) && !GIVES_UP.test(term))) return true;
    return (givesUp || FAILS.test(plain)) && quotable.some((terms) => coverage(terms, lineTerms) >= 0.5);
  };
}

/** Compared word by word and not by meaning: an edit that puts `sleep` in the place of `delay` is about `sleep`. */
function noveltyOf({ added, removed }: AttemptChange): Terms {
  const wordsOf = (line: string | null): string[] => line?.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const old = new Set(wordsOf(removed));
  return termsOf(
    wordsOf(added)
      .filter((word) => !old.has(word) && !KEYWORD.test(word))
      .join(' '),
  );
}
