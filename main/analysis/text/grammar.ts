import { stemmer } from 'stemmer';
import { FUNCTION_WORDS, VERBS } from './vocabulary.ts';

const TOKEN = /[\p{L}\p{N}~/#@](?:[\p{L}\p{N}_./:@'-]*[\p{L}\p{N}/])?|[,:"]/gu;
/** Mood shows early in a sentence, and a long one should not outweigh a short one. */
const MOST_WORDS = 24;

/** Word classes that a word's form gives away. The first that fits counts. */
const FORMS: readonly (readonly [RegExp, string])[] = [
  [/^[,:"]$/, ''],
  [/\d/, 'NUMBER'],
  [/[_./@#]/, 'NAME'],
  [/...ing$/, 'ING'],
  [/..[^e]ed$/, 'ED'],
  [/...ly$/, 'LY'],
  [/..[^su']s$/, 'S'],
];

function classOf(word: string): string {
  if (FUNCTION_WORDS.has(word)) return word;
  if (VERBS.has(word)) return 'VERB';
  if (word.endsWith('s') && VERBS.has(word.slice(0, -1))) return 'VERBS';
  return (FORMS.find(([form]) => form.test(word))?.[1] ?? 'WORD') || word;
}

/**
 * The runs of up to three words in plain wording, with content words reduced to their class, and its stems.
 * "Secrets come from the vault" and "Prices come from the feed" have the same runs: they show mood, tense and
 * generality whatever the subject.
 */
export function patternsOf(plain: string): string[] {
  const words = (plain.match(TOKEN) ?? []).slice(0, MOST_WORDS);
  const classes = ['^', ...words.map(classOf), '$'];
  const runs = [2, 3].flatMap((length) =>
    classes.slice(length - 1).map((_, at) => classes.slice(at, at + length).join(' ')),
  );
  const stems = words.map((word) => stemmer(word));
  return [...new Set([...runs, ...[...stems, ...classes.slice(1, -1)].map((word) => `~${word}`), `^ ${words[0]}`])];
}
