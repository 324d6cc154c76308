/** The alternatives that a reply lays out, and the answers that pick one by its label or its place. */
import { maskQuoted } from '../text/sentences.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';

const FENCED = /^ *(```|~~~)[\s\S]*?(?:^ *\1|(?![\s\S]))/gm;
const NOUN = '(?:option|approach|choice|alternative|plan|number|no\\.)';
/** From the surest way of marking alternatives to the least sure. The group is the label. */
const MARKERS = [
  new RegExp(`^[-*#_ ]*${NOUN} ([1-9a-h])\\b[.):*_ —–-]*`, 'gim'),
  /^ ?[#*_]* ?\(?([1-9a-h])[.)][*_]* /gim,
  /(?<=[\s:])\(?([1-9a-h])[.)] /gi,
];
const BULLET = /^[-*•] (.+)/gm;
const PLACES = ['first', 'second', 'third', 'fourth', 'fifth'];
const VERB = '((?:let us |i will |we will )?(?:go with|go for|do|use|take|pick|try) |i (?:prefer|like|choose|pick) )?';
const LABELS = '#?\\(?[1-9a-h]\\)?(?:(?:,| and|, and| &| \\+) #?[1-9a-h])*';
const PICK = new RegExp(
  `^${VERB}(?:(${NOUN}s? )?(${LABELS})|(?:the )?(${PLACES.join('|')}|last|former|latter)(?: one| ${NOUN})?)(?: please| then| it is| sounds good)?$`,
);

const BREAK = /[.,;:!](?=\s|$)|\n| [—–-] | (?=but |because )|$/g;
/** "1. Add tests" and "first, run it" pick nothing, so a label that more words follow needs one of these after it. */
const GOES_ON = /^\W*(?:but|because|since|and(?! \w\b)|also|please|thanks|thank you)\b/i;

export interface Picked {
  /** As the user wrote them. */
  readonly words: string;
  /** From 0; -1 is the last. */
  readonly positions: readonly number[];
  /** "2" can be an amount, where "option 2" and "the second" cannot. */
  readonly mayBeAmount: boolean;
  /** The prompt says nothing else. */
  readonly isAlone: boolean;
}

export function openingPick(prompt: string): Picked | undefined {
  for (const { index } of [...prompt.matchAll(BREAK)].reverse()) {
    const [words, rest] = [prompt.slice(0, index), prompt.slice(index)];
    const [found, verb, noun, labels, place = ''] = PICK.exec(withoutLeadIn(plainWording(words))) ?? [];
    const isAlone = !/[\p{L}\p{N}]/u.test(rest);
    if (!found || !(isAlone || verb || GOES_ON.test(rest) || (noun && rest.startsWith('.')))) continue;
    const positions = labels?.match(/\b[1-9a-h]\b/g)?.map(positionOf) ?? [
      place === 'former' ? 0 : PLACES.indexOf(place),
    ];
    return { words, positions, mayBeAmount: labels !== undefined && !noun, isAlone };
  }
  return undefined;
}

function positionOf(label: string): number {
  return /\d/.test(label) ? Number(label) - 1 : label.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0);
}

/** The first line of each. None where the reply has no list, or several that a label could refer to. */
export function optionsIn(reply: string): string[] {
  const prose = reply.replace(FENCED, '');
  for (const marker of MARKERS) {
    const marks = [...maskQuoted(prose).matchAll(marker)];
    if (marks.length < 2) continue;
    if (marks.some(([, label = ''], at) => positionOf(label) !== at)) return [];
    return marks.map(({ index, 0: mark }, at) => firstLine(prose.slice(index + mark.length, marks[at + 1]?.index)));
  }
  const lists = prose.split(/\n(?=[^-*•\s])/).map((block) => [...block.matchAll(BULLET)]);
  const [only = [], ...others] = lists.filter(({ length }) => length > 0);
  return others.length === 0 && only.length > 1 ? only.map(([, text = '']) => firstLine(text)) : [];
}

function firstLine(text: string): string {
  const [line = ''] = text.trim().split('\n');
  return line.replaceAll('**', '').replace(/,? or$/, '');
}
