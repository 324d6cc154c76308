// The one definition of a word. The index, the query and the highlights all use it, so they cannot disagree.

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'];

// Sources for patterns with the `v` flag. In a script without spaces, each character counts as a word.
export const UNSPACED_LETTER = `[${LETTER}&&[${UNSPACED_SCRIPTS.map((script) => `\\p{scx=${script}}`).join('')}]]`;
export const SPACED_LETTER = `[${LETTER}--${UNSPACED_LETTER}]`;
export const SEPARATOR = String.raw`[^\p{L}\p{N}\p{M}]`;

/** These classes take milliseconds to build, and most commands meet no word. */
function onDemand(source: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, 'gv'));
}

const wordPattern = onDemand(`${UNSPACED_LETTER}|${SPACED_LETTER}+`);
const unspacedPattern = onDemand(UNSPACED_LETTER);
const FOREIGN_SEPARATORS = /[^\p{ASCII}\p{L}\p{N}\p{M}]+/gu;
const NOT_ASCII = /[\u0080-\uffff]/;

/** What is written as one character, composed or not: Hangul jamo, or any other with its marks. */
const CLUSTER = /[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|\P{ASCII}(?:\p{M}|\uff9e|\uff9f)*/gu;
/** Accents, Hebrew and Arabic vowel points, and variation selectors: marks that people leave out when they type. */
const OPTIONAL_MARK = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]|\p{Variation_Selector}/gu;
/** Unicode does not take these apart. */
const PLAIN_FORMS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

const foldedCharacters = new Map<string, string>();

function foldCluster(cluster: string): string {
  const known = foldedCharacters.get(cluster);
  if (known !== undefined) return known;
  // A sign such as ™ must not turn into letters that join the word before it.
  const apart = /^[\p{L}\p{N}]/u.test(cluster) ? cluster.normalize('NFKD') : cluster;
  const bare = apart.toLowerCase().replace(OPTIONAL_MARK, '').normalize();
  const folded = PLAIN_FORMS[bare] ?? bare;
  if (cluster.length === 1) foldedCharacters.set(cluster, folded);
  return folded;
}

/** Without case, accents or width. */
export function fold(text: string): string {
  return (NOT_ASCII.test(text) ? text.replace(CLUSTER, foldCluster) : text).toLowerCase();
}

/** Turns rising offsets in `fold(text)` into offsets in `text`. */
export function unfolder(text: string): (offset: number) => number {
  const clusters = text.matchAll(CLUSTER);
  let next = NOT_ASCII.test(text) ? clusters.next().value : undefined;
  let shift = 0;
  return (offset) => {
    for (; next; next = clusters.next().value) {
      const { length } = foldCluster(next[0]);
      const start = next.index - shift;
      if (offset < start + length) return offset > start ? next.index + next[0].length : offset + shift;
      shift += next[0].length - length;
    }
    return offset + shift;
  };
}

export function wordsOf(text: string): string[] {
  return fold(text).match(wordPattern()) ?? [];
}

export function isUnspaced(word: string): boolean {
  return NOT_ASCII.test(word) && word.search(unspacedPattern()) === 0;
}

/** The text in a form that gives `wordsOf(text)` when it is split at ASCII's spaces and signs alone. */
export function spacedWords(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return fold(text).replace(FOREIGN_SEPARATORS, ' ').replace(unspacedPattern(), ' $& ');
}
