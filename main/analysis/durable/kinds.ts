import type { StatedKind } from '../../../shared/audit.ts';
import { patternsOf } from '../text/grammar.ts';
import { coverage, type Terms, termsOf, weightOf } from '../text/terms.ts';
import { chancesOf, logOdds, type Signs, signsFrom, type Weights } from '../text/weights.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { isImperative, withoutQuotations } from './clauses.ts';
import fitted from './kind-weights.json' with { type: 'json' };
import { isAboutNoOneThing, isGenericStatement, isMarkedPractice, isStandingRequest } from './mood.ts';
import { FOREIGN_REMARK } from './other-languages.ts';
import { CONSENT, isPlainRule, PROHIBITION, STANDING } from './rule-cues.ts';
import {
  DATE,
  DEFERRAL,
  HABIT_OF_SOMEONE,
  HEARSAY,
  LIFTING,
  NEED,
  OFFER,
  ONCE,
  OPEN_WORK,
  PAST,
  REMARK,
  SYMPTOM,
  statesValue,
  USER_CHOICE,
} from './statement-cues.ts';

/** Something that the user said, which may or may not be meant to last. */
export interface Utterance {
  readonly text: string;
  /** What the cues make of it. */
  readonly cued: StatedKind | null;
  readonly foreign: boolean;
  /** It stands where people describe their task or their trouble. */
  readonly describesTask: boolean;
  /** How many utterances of its message come before it. */
  readonly position: number;
  /** Null in a first message. */
  readonly follows: Reply | null;
}

/** The end of the reply that an utterance follows. */
interface Reply {
  readonly terms: Terms;
  readonly offersChoice: boolean;
}

export function readReply(closing: string): Reply | null {
  return closing === '' ? null : { terms: termsOf(closing), offersChoice: OFFER.test(plainWording(closing)) };
}

export const OUTCOMES = ['none', 'constraint', 'decision', 'todo', 'fact'] as const;
const WEIGHTS: Readonly<Record<(typeof OUTCOMES)[number], Weights>> = fitted;

export function signsOfUtterance({ text, cued, foreign, describesTask, position, follows }: Utterance): Signs {
  const plain = withoutLeadIn(plainWording(withoutQuotations(text)));
  const terms = termsOf(text);
  const echo = follows ? coverage(terms, follows.terms) : 0;
  const answersOffer = position < 2 && follows?.offersChoice === true;
  const setting = {
    base: 1,
    [`cue:${cued}`]: 1,
    describesTask,
    inFirstMessage: follows === null,
    opensMessage: position === 0,
    [isCommand(plain) ? 'commandOpensSession' : 'accountOpensSession']: follows === null && position === 0,
    comesLate: position > 1,
    echo,
    answersOffer,
    namesOffered: answersOffer && echo > 0,
    slight: weightOf(terms) < 1.5,
    substance: Math.min(1, weightOf(terms) / 4),
  };
  if (foreign) return signsFrom({ ...setting, [`foreign:${cued}`]: 1, foreignRemark: FOREIGN_REMARK.test(plain) });
  const mood = {
    imperative: isImperative(plain),
    generalImperative: isImperative(plain) && isAboutNoOneThing(plain),
    standing: STANDING.test(plain),
    prohibition: PROHIBITION.test(plain),
    consent: CONSENT.test(plain),
    plainRule: isPlainRule(plain),
    standingRequest: isStandingRequest(plain),
    practice: isMarkedPractice(plain),
    generic: isGenericStatement(plain),
    openWork: OPEN_WORK.test(plain),
    deferral: DEFERRAL.test(plain),
    need: NEED.test(plain),
    choice: USER_CHOICE.test(plain),
    value: statesValue(text, plain),
    date: DATE.test(plain),
    past: PAST.test(plain),
    remark: REMARK.test(plain),
    symptom: SYMPTOM.test(plain),
    lifting: LIFTING.test(plain),
    hearsay: HEARSAY.test(plain),
    habitOfSomeone: HABIT_OF_SOMEONE.test(plain),
    aboutSelf: /^i (?!(?:\w+ )?(?:want|need|prefer|like|rather|will|would|expect)\b)/.test(plain),
    once: ONCE.test(plain),
  };
  return signsFrom({ ...setting, ...mood }, patternsOf(plain));
}

function isCommand(plain: string): boolean {
  return PROHIBITION.test(plain) || isImperative(plain) || plain.startsWith('always ');
}

/** The likeliest kind of item that an utterance is, and the chance that it is an item at all. */
export function weighUtterance(utterance: Utterance): { readonly kind: StatedKind; readonly chance: number } {
  const signs = signsOfUtterance(utterance);
  const [none = 0, ...chances] = chancesOf(OUTCOMES.map((outcome) => logOdds(signs, WEIGHTS[outcome])));
  const [, ...kinds] = OUTCOMES;
  return { kind: kinds[chances.indexOf(Math.max(...chances))] ?? 'constraint', chance: 1 - none };
}
