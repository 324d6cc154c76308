import type { EventBody } from '../../../shared/events.ts';
import { stringsIn } from '../../../shared/json.ts';
import { redactionMark } from '../../../shared/redaction.ts';
import { plainText } from '../../../shared/text.ts';
import { escapeForPattern } from './anonymise.ts';
import { ASKED_KIND, watchAnswers } from './asked-secrets.ts';
import { phrasesGivenIn, secretsByForm } from './form-rules.ts';
import { NAMES_PASSWORD } from './passphrases.ts';
import { isWord } from './value-shapes.ts';

/** The kind of each secret, by its value. */
export type KnownSecrets = ReadonlyMap<string, string>;
export type Hider = (text: string) => string;

export const LONGEST_KNOWN = 200;
/** A digit in a long word, other than a listing's line number. Most lines have none, and need no search. */
const MAY_BE_DISTINCTIVE = /\d(?:[^\s→|]{4}|(?<=[^\s→|]{5}))/g;

/** A password such as `postgres` is also a word, which must stay wherever it is not the password. */
function isDistinctive(value: string): boolean {
  return value.length >= 8 && value.length <= LONGEST_KNOWN && /\d/.test(value) && /\D/.test(value);
}

/** What the user gave as a credential is surely one, so less of it need stand out. A word goes only where it is alone. */
function askedPattern(value: string): string {
  const escaped = escapeForPattern(value);
  return value.length >= 6 && !isWord(value) ? `(?<![A-Za-z\\d])${escaped}(?![A-Za-z\\d])` : `^${escaped}(?=\\.?\\s*$)`;
}

/** Takes out a known secret where it stands with nothing around it that would tell. */
export function createHider(known: KnownSecrets): Hider {
  // A quoted value can be a password and then a remark on it.
  const firstWords = [...known.keys()].flatMap((value) => /^\S+(?= )/.exec(value)?.filter(isDistinctive) ?? []);
  const patterns = [...known, ...firstWords.map((word) => [word, 'secret'] as const)]
    .sort(([one], [other]) => other.length - one.length)
    .flatMap(([value, kind]) => {
      if (isDistinctive(value)) return escapeForPattern(value);
      return kind === ASKED_KIND ? askedPattern(value) : [];
    });
  const bare = new RegExp(patterns.join('|') || '(?!)', 'g');
  return (text) => text.replace(bare, (value) => redactionMark(known.get(value) ?? 'secret'));
}

/** The secrets that show by their setting somewhere in a history. An issuer's token needs no such help. */
export function labelledSecrets(events: Iterable<EventBody>): KnownSecrets {
  const known = new Map<string, string>();
  const asked: [string, string][] = [];
  const secretOf = watchAnswers();
  for (const event of events) {
    const answer = secretOf(event);
    if (answer) asked.push([answer, ASKED_KIND]);
    const texts = new Set(event.kind === 'tool' ? [event.text, ...stringsIn(event.tool)] : [event.text]);
    const lines = [...texts].flatMap((one) => [
      ...linesWith(MAY_BE_DISTINCTIVE, one),
      ...linesWith(NAMES_PASSWORD, one),
    ]);
    const text = plainText(lines.join('\n'));
    for (const { start, end, kind } of text ? secretsByForm(text) : []) known.set(text.slice(start, end), kind);
    for (const phrase of text ? phrasesGivenIn(text) : []) asked.push([phrase, ASKED_KIND]);
  }
  return new Map([...known, ...asked]);
}

function linesWith(sign: RegExp, text: string): string[] {
  const lines: string[] = [];
  sign.lastIndex = 0;
  for (let found = sign.exec(text); found; found = sign.exec(text)) {
    const end = text.indexOf('\n', found.index) + 1 || text.length;
    lines.push(text.slice(text.lastIndexOf('\n', found.index) + 1, end));
    sign.lastIndex = end;
  }
  return lines;
}
