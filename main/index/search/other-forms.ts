import { stemmer } from 'stemmer';
import type { Query, TypedTerm } from '../../../shared/search/query.ts';

const LATIN_WORD = /^\p{Script=Latin}+$/u;
/** Fewer letters begin too many unrelated words. */
const MIN_LETTERS = 4;

/** What a word has in common with its stem, less a last vowel that other forms lack: "policies", "policy"; "staged", "staging". */
function sharedStart(word: string): string {
  const stem = stemmer(word);
  let length = 0;
  while (length < stem.length && stem[length] === word[length]) length++;
  return word.slice(0, length > MIN_LETTERS && /[ei]/.test(word.charAt(length - 1)) ? length - 1 : length);
}

function inAnyForm(term: TypedTerm): TypedTerm {
  const [word = '', ...others] = term.words;
  const isStarred = term.isPrefix && !term.isUnfinished;
  if (term.isQuoted || isStarred || others.length > 0 || !LATIN_WORD.test(word)) return term;
  const start = sharedStart(word);
  const addsNothing = start === word && term.isPrefix;
  return start.length < MIN_LETTERS || addsNothing
    ? term
    : { ...term, words: [start], isPrefix: true, isUnfinished: false };
}

/** The query with its plain words in any form, and a note that says so. Undefined where that changes nothing. */
export function withOtherForms(query: Query): { query: Query; note: string } | undefined {
  const wanted = query.terms.wanted.map(inAnyForm);
  const widened = wanted.filter((term) => !query.terms.wanted.includes(term));
  if (widened.length === 0) return undefined;
  const starts = [...new Set(widened.map(({ words }) => `${words[0]}*`))].join(', ');
  return {
    query: { ...query, terms: { ...query.terms, wanted } },
    note: `Nothing was found as typed, so other forms of the words were searched: ${starts}`,
  };
}
