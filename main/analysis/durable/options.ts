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
const BULLET = /^[-*•] (?=.)/gm;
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
  /** As "2" is. "The second" can be said of things that are named in prose. */
  readonly isLabel: boolean;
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
    return { words, positions, isLabel: labels !== undefined, isAlone };
  }
  return undefined;
}

function positionOf(label: string): number {
  return /\d/.test(label) ? Number(label) - 1 : label.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0);
}

export interface OptionList {
  /** The first line of each. */
  readonly entries: readonly string[];
  /** The line that leads up to the list. */
  readonly leadIn: string;
  /** The lines after the list. */
  readonly after: string;
  /** Its entries are headed "Option 1" or the like. */
  readonly isLabelled: boolean;
}

/** None where the reply has no list, or several that a label could refer to. */
export function optionsIn(reply: string): OptionList | undefined {
  const prose = reply.replace(FENCED, '');
  for (const marker of MARKERS) {
    const marks = [...maskQuoted(prose).matchAll(marker)];
    if (marks.length < 2) continue;
    if (marks.some(([, label = ''], at) => positionOf(label) !== at)) return undefined;
    return listAt(prose, marks, marker === MARKERS[0]);
  }
  const marks = [...prose.matchAll(BULLET)];
  const isOneList = !/\n[^-*•\s]/.test(prose.slice(marks[0]?.index, marks.at(-1)?.index));
  return marks.length > 1 && isOneList ? listAt(prose, marks, false) : undefined;
}

function listAt(prose: string, marks: readonly RegExpExecArray[], isLabelled: boolean): OptionList {
  return {
    entries: marks.map(({ index, 0: mark }, at) => firstLine(prose.slice(index + mark.length, marks[at + 1]?.index))),
    leadIn: prose.slice(0, marks[0]?.index).trim().split('\n').at(-1) ?? '',
    after: /\n\S[\s\S]*/.exec(prose.slice(marks.at(-1)?.index))?.[0].trim() ?? '',
    isLabelled,
  };
}

function firstLine(text: string): string {
  const [line = ''] = text.trim().split('\n');
  return line.replaceAll('**', '').replace(/,? or$/, '');
}
