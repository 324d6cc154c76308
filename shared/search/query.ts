import { localDay } from '../format.ts';
import { relativeDay, timeOfKey } from '../periods.ts';
import { wordsOf } from './words.ts';

/** Words that must follow one another. `snake_case` and `a/path.ts` are such runs, as is a quoted phrase. */
export interface Term {
  readonly words: readonly string[];
  /** The last word can go on. */
  readonly isPrefix: boolean;
  /** Only because it was typed last, without a star. */
  readonly isUnfinished?: boolean;
}

export interface TypedTerm extends Term {
  /** As the user wrote it, without quotes around it. */
  readonly typed: string;
  readonly isQuoted: boolean;
}

export interface Choice<Value> {
  readonly wanted: Value[];
  readonly unwanted: Value[];
}

export interface Query {
  readonly terms: Choice<TypedTerm>;
  readonly file: Choice<TypedTerm>;
  readonly harness: Choice<string>;
  readonly project: Choice<string>;
  readonly model: Choice<string>;
  after?: number;
  before?: number;
  isError?: boolean;
  /** Tells the user of each part that was left out, and why. */
  readonly notes: string[];
}

const PIECE = /(-(?=[^\s-]))?(?:(harness|project|file|model|after|before|is):)?(?:["“„]([^"“”]*)["“”]?(\*)?|(\S+))/gi;
const BARE_OPERATOR = /^(harness|project|file|model|after|before|is):$/i;
/** One letter begins too many words to say anything. */
const MIN_PREFIX = 2;
/** Pasted text must not outgrow what SQLite and a pattern can take. */
const MOST = { pieces: 24, words: 48, characters: 2000 };

function dayOf(text: string, now: number): number | undefined {
  const time = timeOfKey(text);
  return /^\d{4}(-\d\d){0,2}$/.test(text) && localDay(time).startsWith(text) ? time : relativeDay(text, now);
}

interface Piece {
  readonly operator: string | undefined;
  readonly value: string;
  readonly isNegated: boolean;
  readonly isQuoted: boolean;
  readonly isStarred: boolean;
  /** It ends the query with neither a quote nor a space, so the user may still be typing it. */
  readonly isOpen: boolean;
}

/** Returns why the piece cannot be used, if it cannot. */
function addPiece(query: Query, piece: Piece, now: number): string | undefined {
  const { operator, isNegated } = piece;
  const value = piece.value.toLowerCase();
  const side = isNegated ? 'unwanted' : 'wanted';
  switch (operator) {
    case 'harness':
    case 'project':
    case 'model':
      query[operator][side].push(value);
      return undefined;
    case 'after':
    case 'before': {
      const time = dayOf(value, now);
      if (time === undefined) return 'write a date such as 2026-01-24, 2026-01, yesterday or 7d';
      query[(operator === 'after') === isNegated ? 'before' : 'after'] = time;
      return undefined;
    }
    case 'is':
      if (value !== 'error') return 'only is:error is known';
      query.isError = !isNegated;
      return undefined;
    default: {
      const words = wordsOf(piece.value).slice(0, MOST.words);
      const last = words.at(-1);
      if (!last) return 'search goes by letters and digits';
      const isUnfinished = !piece.isStarred && piece.isOpen && !isNegated && last.length >= MIN_PREFIX;
      query[operator === 'file' ? 'file' : 'terms'][side].push({
        words,
        isPrefix: piece.isStarred || isUnfinished,
        isUnfinished,
        typed: piece.value,
        isQuoted: piece.isQuoted,
      });
      return undefined;
    }
  }
}

/** Any text is a query. What cannot be used is left out, with a note. */
export function parseQuery(typed: string, now: number): Query {
  const none = <Value>(): Choice<Value> => ({ wanted: [], unwanted: [] });
  const query: Query = { terms: none(), file: none(), harness: none(), project: none(), model: none(), notes: [] };
  const text = typed.slice(0, MOST.characters);
  const pieces = [...text.matchAll(PIECE)];
  for (const { 0: whole, 1: minus, 2: operator, 3: quoted, 4: star, 5: bare, index } of pieces.slice(0, MOST.pieces)) {
    const value = quoted ?? bare ?? '';
    if (value === '' || BARE_OPERATOR.test(bare ?? '')) continue;
    const piece = {
      operator: operator?.toLowerCase(),
      value,
      isNegated: minus !== undefined,
      isQuoted: quoted !== undefined,
      isStarred: star !== undefined || value.endsWith('*'),
      isOpen: index + whole.length === text.length && /[\p{L}\p{N}\p{M}]$/u.test(whole),
    };
    const reason = addPiece(query, piece, now);
    if (reason) query.notes.push(`Left out ${whole}: ${reason}.`);
  }
  if (pieces.length > MOST.pieces || text !== typed) query.notes.push('Only the start of this long query is used.');
  if (!asksForSomething(query) && query.terms.unwanted.length > 0) {
    query.notes.push('A minus leaves a word out. Add a word to look for, or put this one in quotes.');
  }
  return query;
}

export function asksForSomething({ terms, file, harness, project, model, after, before, isError }: Query): boolean {
  return (
    terms.wanted.length > 0 ||
    [file, harness, project, model].some(({ wanted, unwanted }) => wanted.length + unwanted.length > 0) ||
    (after ?? before ?? isError) !== undefined
  );
}

/** The terms that a matching event holds. Beside words, `file:` only chooses sessions. */
export function soughtTerms({ terms, file }: Query): readonly Term[] {
  return terms.wanted.length > 0 ? terms.wanted : file.wanted;
}
