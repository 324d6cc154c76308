import type { StatedKind } from '../../../shared/audit.ts';
import { cue, opening } from '../text/cues.ts';
import { termsOf, weightOf } from '../text/terms.ts';
import type { ClauseInContext } from './classify.ts';
import { isImperative } from './clauses.ts';
import { isAboutNoOneThing } from './mood.ts';
import { FOREIGN_REMARK } from './other-languages.ts';
import { DEFERRAL, LIFTING, PAST, QUESTION, REMARK, SYMPTOM } from './statement-cues.ts';

// No list of cues covers all that people say. But a statement about the project that the agent neither answers nor
// acts on was made for later use, however it is put. Such an aside is an item until the agent takes it up.

const ABOUT_THE_MOMENT = opening(`
  it(?! (?:has to|must|needs to)), this, these, those, that(?! leaves), they, he, she, here, now, then, you(?! (?:can|are welcome|only|have \\w+ access)), same, not, no, or
  there(?! (?:is|are) (?:also|still)), an?(?! (?:\\S+ ){1,4}(?:means|gets|needs|goes|counts|is)), i(?! (?:would (?:like|love)|can not (?:use|upgrade|install|run|afford)|want(?! you| to)|need(?! you| to)))
  if, when, why, how, what, which, because, as, let us, we (?:can|could|just), can, could
`);
const CHATTER = cue(`
  thanks?, sorry, great, amazing, awesome, perfect, nice work, good (?:job|catch|work|point|idea), makes? sense, works(?: now)?[.!]?$, much better, wow
  wtf, (?:is|are) too, constantly, complain\\w*, anyway, naturally, scratch that, i think, imo, (?:this|that|it|them|these|those)[.!]?$, this, ->, =>
`);
const UNMET = cue(`
  still, also, too, as well, left, leaves, next, half, due, owe, same (?:bug|problem|issue|warning|error), problem, out of date, outdated, stale, worth, missing
  would (?:be|like|love), wants?, needs?, some ?day, nobody has, should
`);
const BINDS = cue(
  'please, not, never, no, only, nowhere, without, by \\w+, plenty, enough, bar, standard, ha(?:s|ve) to, must, before, instead, rather',
);
const LEAST_SUBSTANCE = 2;

/** `sentence` is the plain wording of the whole sentence, whose later clauses can show what the first is for. */
export function kindOfAside(
  { text, plain, asked, foreign, describesTask }: ClauseInContext,
  sentence: string,
): StatedKind | null {
  if (asked || describesTask || weightOf(termsOf(text)) < LEAST_SUBSTANCE || /[-=]>|[{}]|\w\(/.test(plain)) return null;
  if (foreign) return FOREIGN_REMARK.test(plain) || weightOf(termsOf(text)) < 1.5 * LEAST_SUBSTANCE ? null : 'fact';
  if (/^you (?:can|may) /.test(plain) && /\bbut (?:not|no|never)\b/.test(sentence)) return 'constraint';
  if (isImperative(plain)) return !REMARK.test(plain) && isAboutNoOneThing(plain) ? 'constraint' : null;
  if (sentence.split(' ').length < 4 && !/please\W*$/.test(sentence)) return null;
  if ([ABOUT_THE_MOMENT, CHATTER, LIFTING, QUESTION, REMARK, PAST].some((pattern) => pattern.test(plain))) return null;
  if (DEFERRAL.test(sentence) || /\b(?:for|on|until) \w+day\b/.test(sentence)) return 'todo';
  if (SYMPTOM.test(plain) || (UNMET.test(plain) && !/\bbefore\b/.test(plain))) return 'todo';
  return BINDS.test(sentence) ? 'constraint' : 'fact';
}
