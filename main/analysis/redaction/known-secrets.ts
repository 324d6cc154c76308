import type { EventBody } from '../../../shared/events.ts';
import { stringsIn } from '../../../shared/json.ts';
import { redactionMark } from '../../../shared/redaction.ts';
import { plainText } from '../../../shared/text.ts';
import { escapeForPattern } from './anonymise.ts';
import { secretsByForm } from './form-rules.ts';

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

/** Takes out a known secret where it stands with nothing around it that would tell. */
export function createHider(known: KnownSecrets): Hider {
  const values = [...known.keys()].filter(isDistinctive).sort((one, other) => other.length - one.length);
  const bare = new RegExp(values.map(escapeForPattern).join('|') || '(?!)', 'g');
  return (text) => text.replace(bare, (value) => redactionMark(known.get(value) ?? 'secret'));
}

/** The secrets that show by their setting somewhere in a history. An issuer's token needs no such help. */
export function labelledSecrets(events: Iterable<EventBody>): KnownSecrets {
  const known = new Map<string, string>();
  for (const event of events) {
    const texts = new Set(event.kind === 'tool' ? [event.text, ...stringsIn(event.tool)] : [event.text]);
    const lines = [...texts].flatMap(linesWorthSearching);
    const text = plainText(lines.join('\n'));
    for (const { start, end, kind } of text ? secretsByForm(text) : []) known.set(text.slice(start, end), kind);
  }
  return known;
}

function linesWorthSearching(text: string): string[] {
  const lines: string[] = [];
  MAY_BE_DISTINCTIVE.lastIndex = 0;
  for (let found = MAY_BE_DISTINCTIVE.exec(text); found; found = MAY_BE_DISTINCTIVE.exec(text)) {
    const end = text.indexOf('\n', found.index) + 1 || text.length;
    lines.push(text.slice(text.lastIndexOf('\n', found.index) + 1, end));
    MAY_BE_DISTINCTIVE.lastIndex = end;
  }
  return lines;
}
