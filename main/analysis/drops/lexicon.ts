import { remembering } from '../text/remember.ts';
import { isNearlySame } from '../text/spelling.ts';
import type { Terms } from '../text/terms.ts';
import type { Passage } from './passages.ts';

/** The terms of one text, gathered once, since every item is looked up in it word by word. */
class Lexicon {
  private readonly uses = new Map<string, number>();
  /** In the order in which the text first has them. Terms that are nearly the same begin alike. */
  private readonly byInitial = new Map<string, string[]>();

  constructor(passages: readonly Passage[]) {
    for (const term of passages.flatMap(({ terms }) => [...terms.keys()])) this.uses.set(term, this.usesOf(term) + 1);
    for (const term of this.uses.keys()) {
      if (!this.byInitial.get(term.charAt(0))?.push(term)) this.byInitial.set(term.charAt(0), [term]);
    }
  }

  /** How many passages have the term. */
  usesOf(term: string): number {
    return this.uses.get(term) ?? 0;
  }

  /** A term that the text lacks takes the spelling of one that it has, where the two are nearly the same. */
  respell(terms: Terms): Terms {
    return new Map([...terms].map(([term, weight]) => [this.spell(term), weight]));
  }

  private readonly spell = remembering((term): string => {
    if (this.uses.has(term)) return term;
    return this.byInitial.get(term.charAt(0))?.find((other) => isNearlySame(term, other)) ?? term;
  });
}

const lexicons = new WeakMap<readonly Passage[], Lexicon>();

export function lexiconOf(passages: readonly Passage[]): Lexicon {
  const lexicon = lexicons.get(passages) ?? new Lexicon(passages);
  lexicons.set(passages, lexicon);
  return lexicon;
}
