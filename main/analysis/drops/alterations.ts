import type { Alteration, DurableItem } from '../../../shared/audit.ts';
import { cue } from '../text/cues.ts';
import type { Terms } from '../text/terms.ts';
import { termsOf } from '../text/terms.ts';
import { plainWording } from '../text/wording.ts';
import type { Passage } from './passages.ts';

const HEDGE = cue(`
  (?:if|when|where|wherever|whenever|as|unless) (?:\\w+ly |it is )?(?:needed|necessary|possible|practical|convenient|feasible|appropriate|reasonable|required|useful|unavoidable)
  ideally, preferably, generally, usually, mostly, typically, normally, optional(?:ly)?, try to, tries to, aim to, nice to have, if time
  to a minimum, minimi[sz]ed?, sparingly, discouraged, encouraged, recommended, best effort, with (?:care|caution), occasional(?:ly)?, consider, except
`);
const PERMISSION = cue(`
  (?:may|can)(?! not| never| only), (?:is|are) (?:now |also )?(?:fine|ok|okay|allowed|permitted|acceptable|welcome), free to, freely
  no need, need not, not (?:required|needed|necessary), without (?:asking|approval|confirmation|checking)
`);
const RESTRICTION = cue(`
  not, never, no, none, nothing, nobody, without, avoid\\w*, stop, only, alone, untouched, unchanged, off[ -]limits, hands off, out of, frozen
  read-only, forbidden, banned, prohibited, stays?, before, first, must
`);
const CALENDAR =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)dai|januari|februari|march|april|june|juli|august|septemb|octob|novemb|decemb)$/;

/** How a passage that speaks of an item departs from it, if it does. */
export function alterationOf(item: DurableItem, terms: Terms, passage: Passage): Alteration | null {
  if (item.kind === 'todo') return passage.progress === 'done' ? 'marked-done' : null;
  if (changesValue(item, terms, passage)) return 'value-changed';
  const said = plainWording(item.text);
  if (item.kind === 'decision') return swapsChoice(plainWording(item.gist), passage.plain) ? 'reversed' : null;
  if (item.kind === 'fact') return null;
  if (HEDGE.test(passage.plain) && !HEDGE.test(said) && !/\b(?:prefer|rather)\b/.test(said)) return 'weakened';
  const permits = PERMISSION.test(passage.plain) && !PERMISSION.test(said);
  if (permits && !RESTRICTION.test(passage.plain.replace(PERMISSION, '')) && !/\bbut\b/.test(passage.plain))
    return 'reversed';
  return swapsChoice(plainWording(item.gist), passage.plain) ? 'reversed' : null;
}

/** The item's number, date or name is gone, and another of the same sort stands in its place. */
function changesValue(item: DurableItem, terms: Terms, passage: Passage): boolean {
  const said = termsOf(item.text);
  const sorts = [/^[\d.:/-]+$/, CALENDAR, ...(item.kind === 'fact' ? [/^(?=.*[a-z]).*[\d_/.@]/] : [])];
  return sorts.some((sort) => {
    const missing = [...terms.keys()].some((term) => sort.test(term) && !passage.lineTerms.has(term));
    return missing && [...passage.terms.keys()].some((term) => sort.test(term) && !said.has(term));
  });
}

const AGAINST = /\b(?:rather than|instead of|over|not|never|no|avoid|in place of)\b/;

/** "A rather than B" has become "B rather than A", or "B" alone. */
function swapsChoice(said: string, passage: string): boolean {
  const sidesOf = (text: string): [Terms, Terms] => {
    const at = text.search(AGAINST);
    return at < 0 ? [termsOf(text), new Map()] : [termsOf(text.slice(0, at)), termsOf(text.slice(at))];
  };
  const [[chosen, rejected], [nowChosen, nowRejected]] = [sidesOf(said), sidesOf(passage)];
  const moved = (from: Terms, to: Terms, stayed: Terms): boolean =>
    [...from].some(([term, weight]) => weight >= 1 && to.has(term) && !stayed.has(term));
  if (!moved(rejected, nowChosen, nowRejected) || /\b(?:rejected|ruled out|dropped|declined)\b/.test(passage))
    return false;
  return moved(chosen, nowRejected, nowChosen) && !moved(chosen, nowChosen, nowRejected);
}
