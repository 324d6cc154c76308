import type { DurableItem } from '../../../shared/audit.ts';
import { isExplicitRule } from '../durable/rule-cues.ts';
import { cue } from '../text/cues.ts';
import { type Terms, termsOf } from '../text/terms.ts';
import { bareWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { lexiconOf } from './lexicon.ts';
import type { Passage } from './passages.ts';

/** An item, taken apart for comparison with one text. */
export interface Claim {
  readonly item: DurableItem;
  readonly plain: string;
  readonly words: string;
  /** It forbids or limits something. */
  readonly restricts: boolean;
  /** It is said outright as a rule, and has no value. */
  readonly isOutrightRule: boolean;
  /** What it is about. For a choice, the option that was taken. */
  readonly terms: Terms;
  /** The latter half of `terms`. */
  readonly ending: Terms;
  /** `terms` without `values`. */
  readonly subject: Terms;
  /** The option that it turns down. */
  readonly rejected: Terms;
  /** The rest of its words: its reason, and what was said around it. */
  readonly asides: Terms;
  /** `terms` and `asides` together. */
  readonly allTerms: Terms;
  /** The terms of the files, identifiers and products that it names. */
  readonly names: Terms;
  /** The numbers, dates and names that a restatement has to have. */
  readonly values: readonly string[];
}

export const CALENDAR =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)dai|januari|februari|march|april|june|juli|august|septemb|octob|novemb|decemb)$/;
export const NUMBER = /^[\d.:/-]+$/;
export const RESTRICTION = cue(`
  not, never, no, none, nothing, nobody, without, avoid\\w*, stop, quit, only, sole(?:ly)?, exclusively, alone, untouched, unchanged, off[ -]limits
  hands off, out of, frozen, read-only, forbidden, banned, prohibited, stays?, remains?, before, first, must, mine, myself, ask\\w*, approv\\w+, sign[ -]off
  sacred, untouchable, steer clear, my (?:job|call|ok)
`);
const NAME = /`[^`]+`|\w+(?:[_/.]\w+)+|\b[a-z]+[A-Z]\w*|(?<=\w )[A-Z]\w+/g;
const INSTEAD =
  /\b(?:rather than|instead of|in place of|as opposed to|(?:preferred|in preference) to|over(?! (?:an? |\d)))\b|, not\b/;
const CHOOSES = cue('chose, chosen, picked, opted for, went with, going with, go with, settled on, decided (?:to|on)');

/** The words before and after "rather than" and the like. */
export function sidesOf(plain: string): readonly [string, string] {
  const at = plain.search(INSTEAD);
  return at < 0 ? [plain, ''] : [plain.slice(0, at), plain.slice(at)];
}

export function claimOf(item: DurableItem, passages: readonly Passage[]): Claim {
  const plain = plainWording(item.gist);
  const [taken, turnedDown] = sidesOf(plain);
  const core = item.kind === 'decision' ? taken.slice(Math.max(0, taken.search(CHOOSES))) : item.gist;
  const lexicon = lexiconOf(passages);
  const read = (text: string): Terms => lexicon.respell(termsOf(text));
  const terms = byRarity(read(core.trim() === '' ? item.gist : core), passages);
  const apart = (all: Terms): Terms => new Map([...all].filter(([term]) => !terms.has(term)));
  const asides = byRarity(apart(read(item.text)), passages);
  const takenTerms = read(taken);
  const rejected = new Map([...read(turnedDown)].filter(([term]) => !takenTerms.has(term)));
  const values = valuesOf(item, terms);
  return {
    item,
    plain,
    restricts: RESTRICTION.test(plainWording(item.text)),
    isOutrightRule: item.kind === 'constraint' && values.length === 0 && isExplicitRule(withoutLeadIn(plain)),
    words: bareWords(item.gist),
    terms,
    ending: new Map([...terms].slice(terms.size / 2)),
    subject: new Map([...terms].filter(([term]) => !values.includes(term))),
    rejected,
    asides,
    allTerms: new Map([...terms, ...asides]),
    names: new Map([...read((item.gist.match(NAME) ?? []).join(' '))].filter(([term]) => terms.has(term))),
    values,
  };
}

function valuesOf({ kind, gist }: DurableItem, terms: Terms): string[] {
  const figures = [...terms.keys()].filter((term) => NUMBER.test(term) || CALENDAR.test(term));
  if (kind !== 'fact') {
    // "One" and "100%" are emphasis more often than they are amounts.
    return kind === 'constraint' && /\d|\b(?:two|three|four|five|six|ten)\b/i.test(gist.replace('100%', ''))
      ? figures
      : [];
  }
  const predicate = gist.split(/\b(?:is|are|called|named)\b/).at(-1) ?? gist;
  const names = predicate.match(/[\w#]+(?:[-_/.@:]+\w+)+|\b[A-Z]\w+|\w*\d\w*/g) ?? [];
  // The figure in "node-2" is part of a name, and the whole name is the value.
  const numbered = names.filter((name) => /^\p{L}.*\d/u.test(name)).flatMap(termsOfName);
  return [...new Set(figures.length > 0 ? [...figures, ...numbered] : names.flatMap(termsOfName))];
}

/** A name with a hyphen counts whole, since its parts can all recur around another value. */
function termsOfName(name: string): string[] {
  const whole = name.toLowerCase();
  const terms = termsOf(name);
  return terms.has(whole) ? [whole] : [...terms.keys()];
}

/** A word that runs through the whole summary is its topic, and proves little about one item. */
function byRarity(terms: Terms, passages: readonly Passage[]): Terms {
  const usual = Math.max(2, passages.length / 12);
  return new Map(
    [...terms].map(([term, weight]) => {
      const uses = lexiconOf(passages).usesOf(term);
      return [term, weight * Math.min(1, Math.sqrt(usual / uses))];
    }),
  );
}
