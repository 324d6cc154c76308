import { anyOf } from './cues.ts';
import { remembering } from './remember.ts';

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/[‘’]/g, "'"],
  [/\*\*|__(?=\s|$)|(?<=^|\s)__/g, ''],
  [/\b(?:can'?t|cannot)\b/g, 'can not'],
  [/\bwon'?t\b/g, 'will not'],
  [/\b(do|does|did|is|are|was|were|has|have|had|should|would|could|must|need)n'?t\b/g, '$1 not'],
  [/\blet'?s\b/g, 'let us'],
  [/\bi'?m\b/g, 'i am'],
  [/\bi'?ve\b/g, 'i have'],
  [/\bill\b|\bi'll\b/g, 'i will'],
  [/\bid (?=rather|prefer|like)/g, 'i would '],
  [/\b(that|there|what|here)'?s\b/g, '$1 is'],
  [/\b(it|he|she|everything|nothing|anything)'s\b/g, '$1 is'],
  [/\b(you|they)'?re\b|\b(we)'re\b/g, '$1$2 are'],
  [/(?<=\w)'s(?= (?:on|at|in|not|still|called|\d))/g, ' is'],
  [/'ll\b/g, ' will'],
  [/'ve\b/g, ' have'],
  [/'d\b/g, ' would'],
  [/\bgonna\b/g, 'going to'],
  [/\bwanna\b/g, 'want to'],
  [/\b(?:gotta|(?:have|has) got to)\b/g, 'have to'],
  [/(?<=^|\s)u(?=\s|$)/g, 'you'],
  [/(?<=[a-z]{3})'s(?= \w+ed\b)/g, ' is'],
  [/\b(?:pls|plz)\b/g, 'please'],
  [/\bw\/o\b/g, 'without'],
  [/\s+/g, ' '],
];

/** Lower case with contractions and chat spellings written out, so that a cue needs one form only. */
export const plainWording = remembering((text) =>
  REWRITES.reduce((plain, [from, to]) => plain.replace(from, to), text.toLowerCase()).trim(),
);

const LEAD_IN = new RegExp(
  `^(?:${anyOf(`
    ok(?:ay)?, k+, alright, all right, right(?! now), well, so+, and, but, also, plus, oh+, ah, um+, uh+, hm+, hey, hi, yo
    yes, yeah, yep, yup, nah, nope, sure, fine, good, great, nice, cool, perfect, thanks, thank you, sorry, lovely, brilliant, excellent, lol, ugh
    please, kindly, just, actually, basically, honestly, seriously, maybe(?= do not| avoid| keep), ideally, obviously, anyway, again, btw, by the way, like
    fyi, for your information, for (?:the record|reference|context), heads[ -]up, note that, note, nb, ps, p\\.s\\.
    remember(?: that|(?=[,:])|(?= (?:we|i|you|all|no|never|always)\\b)), (?:keep in mind|bear in mind|be aware)(?: that)?, first(?= run|,), so you know, to be clear, before i forget
    (?:one |another |a )?(?:more|last|other|small|quick|one|another) (?:thing|request|note)(?: though)?, to(?= avoid), i mean, you know, important, reminder
  `)}(?:[\\s,:!.]+|$))+`,
);

/** Plain wording from the first word that carries meaning. */
export function withoutLeadIn(plain: string): string {
  return plain.replace(LEAD_IN, '');
}

/** Only the letters and digits of a text, for comparing it word for word. */
export function bareWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;

/** Whether one text of bare words holds another, whole words only where the script has spaces. */
export function holdsWords(haystack: string, needle: string): boolean {
  if (!needle || !haystack.includes(needle)) return false;
  return UNSPACED.test(needle) || ` ${haystack} `.includes(` ${needle} `);
}
