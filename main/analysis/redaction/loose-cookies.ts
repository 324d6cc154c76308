/** Cookies in prose, logs and code, where the setting proves little and only a value that looks random is taken. */
import type { Secret } from '../../../shared/redaction.ts';
import { looksRandom } from './value-shapes.ts';

const NAME = String.raw`[\w.%][\w.%:[\]-]{0,100}`;
const SIGN = String.raw`[\w.%+/~:|=-]`;
/** Taken whole and judged afterwards, since a pattern that could fail at its end would read it again from each sign. */
const VALUE = String.raw`(${SIGN}+\(?)`;
/** Neither a path nor a call, and without the stop of its sentence. */
const OPAQUE = /^[\w%][^(]{14,}[\w=/+-](?=[.:|]?$)/;
const QUOTE = String.raw`["'\x60]`;
const TELLS = '(?: (?:is|was|returns))?';

const OPENS = String.raw`cookie(?!cutter)\w{0,8}${TELLS}[\s:=+,*<[("'\x60]{1,12}(?:b${QUOTE})?|\bcurl (?:[^\n|;&]{0,300}? )?-[a-z]{0,8}b ?${QUOTE}? ?`;
/** Cookies without a value can stand among the pairs. */
const LIST = new RegExp(
  String.raw`(?:${OPENS})((?:${NAME}(?:; ?| ?= ?${QUOTE}?${SIGN}*${QUOTE}?[; ]{0,4})){1,100}\(?)`,
  'dgi',
);
const PAIR = new RegExp(
  String.raw`(?<=[\w\]])(?<!domain|path|expires|\b(?:commit|checkout|sha|rev|version)) ?= ?${QUOTE}?${VALUE}`,
  'dgi',
);

const SINGLE_VALUES = [
  // The whole cookie, where it has no name.
  String.raw`cookie(?:${QUOTE}? ?[:=] ?| is )${QUOTE}?(?![\w.%-]{1,100}=[^\s=;"'\x60])${VALUE}`,
  String.raw`cookie(?:s?\.set)?\(${QUOTE}${NAME}${QUOTE}, ?${QUOTE}${VALUE}${QUOTE}`,
  // As a browser exports them.
  String.raw`name["']?: ?["'][\w.-]{0,40}?(?:sess|sid|token|auth)[\w.-]{0,40}["'],\s{0,40}["']?value["']?: ?["']${VALUE}["']`,
].map((source) => new RegExp(source, 'dgi'));

/** A short key in base 64 often has few digits, but no name in code has so many letters of each case. */
function mixesCases(value: string): boolean {
  return [/[A-Z]/g, /[a-z]/g].every((letters) => (value.match(letters)?.length ?? 0) > 0.3 * value.length);
}

const VERSION = /^v?\d{1,4}\.\d{1,4}\.\d{1,4}[-+.]/;
const CAMEL_CASE = /^[A-Z]?[a-z]{3,10}\d{0,4}(?:[A-Z][a-z]{2,10}\d{0,4}|V\d){2,}$/;
const WORD_OR_NUMBER = /^(?:[A-Z]?[a-z]{1,14}|[A-Z]{1,10})?(?:\d{1,4}[a-z]{0,3})?$/;

/** A version, a name in code, or words joined as in a path or `HMAC-SHA256-signed`. The parts of a UUID are no words. */
function isReadable(value: string): boolean {
  if (VERSION.test(value) || CAMEL_CASE.test(value)) return true;
  const parts = value.split(/[-_./]/);
  return parts.every((part) => WORD_OR_NUMBER.test(part)) && parts.some((part) => /^[a-z]{4,}$/i.test(part));
}

function randomValues(pattern: RegExp, text: string, offset: number): Secret[] {
  return [...text.matchAll(pattern)].flatMap(({ 1: whole = '', indices }) => {
    const [value, start] = [OPAQUE.exec(whole)?.[0] ?? '', offset + (indices?.[1]?.[0] ?? 0)];
    const isRandom = (looksRandom(value) || mixesCases(value)) && !isReadable(value);
    return isRandom ? { start, end: start + value.length, kind: 'cookie' } : [];
  });
}

export function looseCookiesIn(text: string): Secret[] {
  return [
    ...[...text.matchAll(LIST)].flatMap(({ 1: list = '', indices }) =>
      randomValues(PAIR, list, indices?.[1]?.[0] ?? 0),
    ),
    ...SINGLE_VALUES.flatMap((pattern) => randomValues(pattern, text, 0)),
  ];
}
