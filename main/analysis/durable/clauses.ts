import type { TextRange } from '../../../shared/audit.ts';
import { anyOf, opening } from '../text/cues.ts';
import { maskQuoted } from '../text/sentences.ts';
import { VERBS } from '../text/vocabulary.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';

export interface Clause extends TextRange {
  /** Plain wording without the lead-in. Long quotations are blanked. */
  readonly plain: string;
  /** How it hangs on the clause before it: as a new point, a reason, a consequence, or by a bare comma. */
  readonly link: 'new' | 'reason' | 'consequence' | 'comma';
}

const CLAUSE_START = anyOf(`
  i, we, you, do not, don'?t, never, always, please, let'?s, no, keep, leave, make sure, from now, if, when(?:ever)?, oh, whatever
  um, uh, btw, by the way, (?:can|could|would) you, (?:every|no|any)(?:thing|one|body) (?:has|must|should|is|goes|gets|needs)
  (?:the|our|my|all|every|those)(?: \\S+){1,4} (?:is|will|are|has|have|must|should|needs?|still|stays?)
`);
const BREAK = new RegExp(
  `[,;]\\s+|[，；]|\\s+[—–-]{1,2}\\s+|—|(?<!make it)\\s+(?=(?:and|but|so)(?: also)? ${CLAUSE_START}\\b|so (?:just |please )?(?:${[...VERBS].join('|')}) |so (?:that|this|it|they|my|people|nobody|one|no|nothing)\\b|but\\b|because\\b|oh and\\b)`,
  'gi',
);
const NEW_POINT = /^(?:and|but|also|plus|oh|btw|then|另外|还有)(?![a-z])/i;
const REASON =
  /^(?:because|since|as|cause|cuz|otherwise|or|which|so (?:that|this|it|they|my|people|nobody)(?! (?:is|one|stays?|has|needs?))|因为)(?![a-z])/i;
const DEPENDENT = opening(`
  if, when, whenever, before, after, once, until, unless, while, for, in, on, from now on, from here on, going forward
  any(?:thing| ?time), every(?:thing| ?time), each time, whatever, as a rule, at some point, eventually, later, next time
`);
const NOUN_SUBJECT =
  /^\S+(?: (?!(?:that|which|when|if|where|so|until|unless|before|you|i|we) )\S+){0,4} (?:is|are|was|were|has|have|must|should|needs?|goes|go|stays?|lives?|gets?|belongs?|runs|starts|ends)\b/;
const JOINING_WORDS =
  /^(?:(?:before I forget|by the way|and|but|also|plus|oh|so|then|um|uh|yeah|ok|okay|btw|right)\b[,\s]*)+/i;

/** Parts a sentence where a new statement may begin. A condition stays with the clause that it governs. */
export function clausesOf(sentence: string): Clause[] {
  const masked = maskQuoted(sentence).replace(/\([^()]*\)/g, (aside) => 'q'.repeat(aside.length));
  const breaks = [...masked.matchAll(BREAK)].map((found) => ({ at: found.index, mark: found[0] }));
  const clauses: Clause[] = [];
  let [start, opensPoint] = [0, true];
  for (const { at, mark } of [...breaks, { at: sentence.length, mark: '' }]) {
    const text = sentence.slice(start, at);
    const plain = withoutLeadIn(plainWording(withoutQuotations(text)));
    if (mark.startsWith(',') && DEPENDENT.test(plain) && !hasMainClause(plain) && (opensPoint || NEW_POINT.test(text)))
      continue;
    // The "and" of "the locks and the boiler are off limits" joins nouns, not clauses.
    if (/^(?:the|our|my)(?: \w+){1,2}$/.test(plain) && /^\s+and /.test(sentence.slice(at))) continue;
    const link = clauses.length > 0 && hangsOn(text, plain) ? 'comma' : opensPoint ? 'new' : linkOf(text);
    if (plain !== '')
      clauses.push({ start: start + (JOINING_WORDS.exec(text)?.[0].length ?? 0), end: at, plain, link });
    opensPoint = /[;；]/.test(mark) || (plain === '' && link === 'new');
    start = at + mark.length;
  }
  return clauses;
}

export function isImperative(plain: string): boolean {
  const [first = '', second = ''] = plain.split(' ', 2);
  if (!VERBS.has(first)) return false;
  // Many verbs are nouns too, as in "build numbers are…": a finite verb soon after shows which it is.
  return (
    /^(?:the|a|an|it|that|this|me|my|your|our|all|every|any|to|sure|what|if|how|with)$/.test(second) ||
    !NOUN_SUBJECT.test(plain)
  );
}

function hasMainClause(plain: string): boolean {
  return (
    plain.includes(', ') || (/^(?:any|every)thing /.test(plain) && / (?:is|are|goes|must|needs|has to) /.test(plain))
  );
}

/** After "and", "but" or a semicolon, a clause that only makes sense with the one before it. */
function hangsOn(text: string, plain: string): boolean {
  const words = plain.split(' ').length;
  if (/^and (?:must|should|has to|have to|needs?|can|is|are|stays?)\b/i.test(text)) return true;
  if (REASON.test(text) || /^(?:so|oh|also|and also)\b/i.test(text) || words > 9) return false;
  return /^their |. (?:(?:it|them|those)(?: \w+){0,2}|that)[.!]?$/.test(plain) || (/^but /i.test(text) && words < 7);
}

function linkOf(text: string): Clause['link'] {
  if (REASON.test(text)) return 'reason';
  if (/^so\b/i.test(text)) return 'consequence';
  return NEW_POINT.test(text) ? 'new' : 'comma';
}

/** A quotation of three words or more is somebody else's statement, and so is most of what brackets hold. */
export function withoutQuotations(text: string): string {
  return text.replace(/["“]([^"”]*)["”]|\s\(([^()]*)\)/g, (whole, quoted?: string, aside?: string) => {
    if ((quoted ?? aside ?? '').split(' ').length < 3) return whole;
    return quoted === undefined ? '' : '"…"';
  });
}
