import { stemmer } from 'stemmer';
import { remembering } from './remember.ts';
import { COMMON_WORDS, FUNCTION_WORDS, IRREGULAR, SYNONYMS } from './vocabulary.ts';
import { plainWording, UNSPACED } from './wording.ts';

/** What a text is about: stems, with synonyms folded into one, each with how much sharing it proves. */
export type Terms = ReadonlyMap<string, number>;

const WEIGHT = { common: 0.5, word: 1, name: 1.5, compound: 0.1, characterPair: 0.4 } as const;
const UNSPACED_SCRIPTS = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}ー';
const UNSPACED_RUN = new RegExp(`[${UNSPACED_SCRIPTS}]+`, 'gu');
const TOKEN = /[\p{L}\p{N}]+(?:[._/:@-]+[\p{L}\p{N}]+)*/gu;

const CONCEPTS = new Map(
  SYNONYMS.trim()
    .split('\n')
    .map((line) => line.trim().split(' ').map(stemmer))
    .flatMap((stems) => stems.map((stem) => [stem, stems[0] ?? stem] as const)),
);

export const conceptOf = remembering((word) => {
  const stem = stemmer((IRREGULAR.get(word) ?? word).replace(/is(e[ds]?|ing|ation)$/, 'iz$1'));
  return CONCEPTS.get(stem) ?? stem;
});

const COMMON = new Set([...COMMON_WORDS].map(conceptOf));

const PHRASES: readonly (readonly [RegExp, string])[] = [
  [
    /\bcheck(?:s|ing)? (?:in )?with\b|\bsign(?:s|ed)?[ -]off\b|\b(?:my|an|the|user's) (?:ok|okay|go-ahead)\b/g,
    'approval',
  ],
  [/\bpull requests?\b|\bmerge requests?\b|\bprs\b/g, 'pr'],
  [/\bend[ -]to[ -]end\b/g, 'e2e'],
  [/\b(?:take|takes|taken|took) out\b|\bget rid of\b/g, 'remove'],
  [/\bat most\b|\b(?:no|not) more than\b/g, 'maximum'],
  [/\bfrom (?:now|here) on\b|\boff[ -]limits\b|\bhands off\b|\bfollow[ -]up\b|'s\b/g, ' '],
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/\b(\d+)(?:st|nd|rd|th)\b/g, '$1'],
  [/\b(\d+)k\b/g, '$1000'],
  [/\bv(?=\d)/g, ''],
  [/\b(\d{1,2})-(?=\d{1,2}\b(?!-))/g, '$1 '],
  [/<\/?[\w-]+>/g, ' '],
  [/\b0?(\d{1,2}):00\b/g, '$1'],
  [/\b0(?=\d:\d\d\b)/g, ''],
  [/\bhalf (?:an )?hour\b/g, '30 minutes'],
  [/(?<=\d) ?%/g, ' percent'],
  [/\b(\d+(?:\.\d+)?)(?=(?:[kmgt]i?b|ms|s|h|px|x|am|pm)\b)/g, '$1 '],
];

/** `retryCount` also gives "retry" and "count", so that it meets its description in prose. */
function withCamelParts(text: string): string {
  return text.replace(/\b[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})+\b/g, (name) => `${name} ${name.replace(/\B[A-Z]/g, ' $&')}`);
}

/** Each compaction of a session is judged against the same sentences. */
export const termsOf = remembering(readTerms);

function readTerms(text: string): Terms {
  const terms = new Map<string, number>();
  const add = (term: string, weight: number): void => void terms.set(term, Math.max(weight, terms.get(term) ?? 0));
  const addWord = (word: string, share: number): void => {
    if (FUNCTION_WORDS.has(word) || (word.length < 2 && !/\d/.test(word))) return;
    const concept = conceptOf(word);
    add(concept, share * (COMMON.has(concept) ? WEIGHT.common : /\d/.test(concept) ? WEIGHT.name : WEIGHT.word));
  };
  let plain = PHRASES.reduce((all, [from, to]) => all.replace(from, to), plainWording(withCamelParts(text)));
  plain = plain.replace(/\b(\d{1,2}) ?pm\b/g, (_, hour: string) => String((Number(hour) % 12) + 12));
  if (UNSPACED.test(plain)) {
    for (const [run] of plain.matchAll(UNSPACED_RUN)) {
      for (let at = 0; at < run.length - 1; at++) add(run.slice(at, at + 2), WEIGHT.characterPair);
    }
    plain = plain.replace(UNSPACED_RUN, ' ');
  }
  for (const [token] of plain.matchAll(TOKEN)) {
    const parts = token.split(/[._/:@-]+/);
    if (parts.length === 1) addWord(token, 1);
    else if (/^[\p{L}-]+$/u.test(token)) {
      add(token, WEIGHT.compound);
      for (const part of parts) addWord(part, 1);
    } else {
      add(token, WEIGHT.name);
      if (/\p{L}/u.test(token)) for (const part of parts) addWord(part, 1 / parts.length);
    }
  }
  return terms;
}

export function weightOf(terms: Terms): number {
  let total = 0;
  for (const weight of terms.values()) total += weight;
  return total;
}

export function weightWhere(terms: Terms, counts: (term: string) => boolean): number {
  let total = 0;
  for (const [term, weight] of terms) if (counts(term)) total += weight;
  return total;
}

export function sharedWeight(terms: Terms, other: Terms): number {
  let shared = 0;
  for (const [term, weight] of terms) if (other.has(term)) shared += weight;
  return shared;
}

/** The share of `terms`, by weight, that `other` also has. */
export function coverage(terms: Terms, other: Terms): number {
  return sharedWeight(terms, other) / (weightOf(terms) || 1);
}
