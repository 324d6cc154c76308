import type { Secret } from '../../../shared/redaction.ts';
import { looseCookiesIn } from './loose-cookies.ts';
import { isLiteral, looksRandom, mixesLettersAndDigits } from './value-shapes.ts';

/** How a header or a variable is given its value: in HTTP, JSON or code, as a second argument, or in a HAR file. */
const ASSIGNS = String.raw`(?:["']?\]? {0,3}(?::|=>?)|["'],(?!\s{0,40}\w+=)(?:\s{0,40}"value":)?)`;
const NAME = String.raw`[\w.%-]{1,100}`;
/** In `auth_cookie=YWJjZA==`, what follows is a padded value and no list. */
const PADDED_VALUE = String.raw`(?<==)${NAME}=(?![^\s=;])`;
const OPENS_LIST = new RegExp(
  String.raw`(?:cookies?${ASSIGNS}|(?:--cookies?|(?<!\S)-[a-z]{0,4}b)=?)[ \t]{0,8}(?:\[\s{0,40})?(?:[$f]?["'\x60])?(?=${NAME}=)(?!${PADDED_VALUE})`,
  'gi',
);
/** It ends where code goes on from its string. A list of quoted cookies can go on in the next line. */
const LIST = /^(?:(?!(?<=["']) ?[+)])[^\n]|(?<=["'],\r?)\n)*/;
const LONGEST_LIST = 16_000;
const PAIR = new RegExp(
  String.raw`(?:^|; *|,\s{0,40}["']?)(${NAME})=(?:"([^\s";]+)"|(?![=>])([^\s;,"'\x60\\]*[^\s;,"'\x60\\.)\]}]))`,
  'dg',
);

/** Servers take names and values that the standard forbids, so a header is also searched word by word. */
const HEADER = /\bcookie: [\w.-]+=[^\n"'\x60\\]+/gi;
/** Neither a cookie's name, a variable nor a host. */
const HEADER_WORD =
  /(?<![\w.%+/~$-]|\$\{|domain=)[\w%+/~-][\w.%+/~-]{6,}[\w%+/~-](?![\w%+/~-]|\.\w)={0,2}(?![^\s;,)\]}|:&.])/gi;

const DICTIONARY = /cookies["']? ?[=:] ?\{[^{}]{0,4000}/gi;
const ENTRY = new RegExp(String.raw`(?<![\w.%-])(${NAME})["']?: ?["']([^\s"']+)["']`, 'dg');
/** A line of the file that `curl -c` writes. */
const JAR_LINE = new RegExp(String.raw`\t(?:TRUE|FALSE)\t\d+\t(${NAME})\t(\S+)`, 'dg');

const ATTRIBUTE = /^(?:domain|expires|path)$/i;
const SIGNS_IN = /sess|sid(?!e)|token|auth(?!or\b)|jwt|[cx]srf|remember|secret/i;
/** A key of a translation, an address, or a sentence in a script that has no spaces. */
const WORDS = /^(?:https?:\/\/)?[a-z]+(?:[./-][a-z]+)+\/?$|[^ -~]/;
const SHORTEST = { named: 6, random: 8, any: 20 };

function isSecret(name: string, stated: string): boolean {
  // `%7B` opens an encoded value, where `%s` would be a placeholder.
  const value = stated.replace(/^%(?=[\dA-F]{2})/, '');
  if (ATTRIBUTE.test(name) || !isLiteral(value)) return false;
  if (SIGNS_IN.test(name)) return value.length >= SHORTEST.named;
  return looksRandom(value) ? value.length >= SHORTEST.random : value.length >= SHORTEST.any && !WORDS.test(value);
}

function secretsAmong(pairs: RegExp, text: string, offset: number): Secret[] {
  return [...text.matchAll(pairs)].flatMap(({ 1: name = '', indices }) => {
    const [start, end] = indices?.findLast(Boolean) ?? [0, 0];
    return isSecret(name, text.slice(start, end)) ? { start: offset + start, end: offset + end, kind: 'cookie' } : [];
  });
}

function secretsInLists(text: string): Secret[] {
  return [...text.matchAll(OPENS_LIST)].flatMap(({ 0: opening, index }, at, all) => {
    const from = index + opening.length;
    const rest = text.slice(from, Math.min(from + LONGEST_LIST, all[at + 1]?.index ?? text.length));
    return secretsAmong(PAIR, LIST.exec(rest)?.[0] ?? '', from);
  });
}

function isOpaque(word: string): boolean {
  return mixesLettersAndDigits(word) || (word.length >= SHORTEST.any && /\d/.test(word));
}

function secretsInHeaders(text: string): Secret[] {
  return [...text.matchAll(HEADER)].flatMap(({ 0: header, index: from }) =>
    [...header.matchAll(HEADER_WORD)].flatMap(({ 0: word, index }) =>
      isOpaque(word) ? { start: from + index, end: from + index + word.length, kind: 'cookie' } : [],
    ),
  );
}

/** Each value by itself, so that it is known again where it stands bare, and the words after it stay. */
export function secretsInCookies(text: string): Secret[] {
  if (!/cookie|httponly|-[a-z]{0,8}b\b|E\t\d/i.test(text)) return [];
  return [
    ...secretsInLists(text),
    ...secretsInHeaders(text),
    ...[...text.matchAll(DICTIONARY)].flatMap(({ 0: entries, index }) => secretsAmong(ENTRY, entries, index)),
    ...secretsAmong(JAR_LINE, text, 0),
    ...looseCookiesIn(text),
  ];
}
