import type { EventBody } from '../../../shared/events.ts';
import { stringsIn } from '../../../shared/json.ts';
import { redactionMark } from '../../../shared/redaction.ts';
import { escapeForPattern } from './anonymise.ts';
import { asRead } from './as-read.ts';
import { ASKED_KIND, watchAnswers } from './asked-secrets.ts';
import { createCutHider } from './cut-secrets.ts';
import { phrasesGivenIn, SHORTEST_TEXT, secretsByForm } from './form-rules.ts';
import { isWord } from './value-shapes.ts';

/** The kind of each secret, by its value. */
export type KnownSecrets = ReadonlyMap<string, string>;
export type Hider = (text: string) => string;

export const LONGEST_KNOWN = 200;

/** A password such as `postgres` is also a word, which must stay wherever it is not the password. */
function isDistinctive(value: string): boolean {
  return value.length >= 8 && value.length <= LONGEST_KNOWN && /\d/.test(value) && /\D/.test(value);
}

function standsOut(asked: string): boolean {
  return asked.length >= 6 && !isWord(asked);
}

/** What the user gave as a credential is surely one, so less of it need stand out. A word goes only where it is alone. */
function askedPattern(value: string): string {
  const escaped = escapeForPattern(value);
  return standsOut(value) ? `(?<![A-Za-z\\d])${escaped}(?![A-Za-z\\d])` : `^${escaped}(?=\\.?\\s*$)`;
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
  const hideCut = createCutHider(
    new Map([...known].filter(([value, kind]) => isDistinctive(value) || (kind === ASKED_KIND && standsOut(value)))),
  );
  return (text) => hideCut(text.replace(bare, (value) => redactionMark(known.get(value) ?? 'secret')));
}

/**
 * The secrets that show by their setting somewhere in a history. An issuer's token needs no such help.
 * The rules get every text whole: a sieve before them would have to know all that they know.
 */
export function labelledSecrets(events: Iterable<EventBody>): KnownSecrets {
  const known = new Map<string, string>();
  const asked: [string, string][] = [];
  const secretOf = watchAnswers();
  for (const event of events) {
    const answer = secretOf(event);
    if (answer) asked.push([answer, ASKED_KIND]);
    for (const text of textsOf(event)) {
      const secrets = secretsByForm(text);
      for (const { start, end, kind } of secrets) known.set(text.slice(start, end), kind);
      for (const phrase of secrets.length > 0 ? phrasesGivenIn(text) : []) asked.push([phrase, ASKED_KIND]);
    }
  }
  return new Map([...known, ...asked]);
}

/** As written and as read, as `findSecrets` takes them. */
function textsOf(event: EventBody): Set<string> {
  const written = event.kind === 'tool' ? [event.text, ...stringsIn(event.tool)] : [event.text];
  return new Set(written.flatMap((text) => (text.length < SHORTEST_TEXT ? [] : [text, asRead(text)?.text ?? text])));
}
