import type { Speaker, StatedKind } from '../../../shared/audit.ts';
import { patternsOf } from '../text/grammar.ts';
import { endsInQuestion } from '../text/sentences.ts';
import { coverage, type Terms, termsOf, weightOf } from '../text/terms.ts';
import { chancesOf, logOdds, type Measures, type Signs, signsFrom, type Weights } from '../text/weights.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import agentWeights from './agent-weights.json' with { type: 'json' };
import { isImperative, withoutQuotations } from './clauses.ts';
import { isAboutNoOneThing, isGenericStatement, isMarkedPractice, isStandingRequest } from './mood.ts';
import { FOREIGN_REMARK } from './other-languages.ts';
import { CONSENT, isPlainRule, PROHIBITION, STANDING } from './rule-cues.ts';
import {
  CONTRAST,
  DATE,
  DEFERRAL,
  DENIES,
  HABIT_OF_SOMEONE,
  HEARSAY,
  LIFTING,
  NEED,
  OFFER,
  ONCE,
  OPEN_WORK,
  PAST,
  REASONED,
  REMARK,
  SYMPTOM,
  statesValue,
  UNDONE_WORK,
  USER_CHOICE,
} from './statement-cues.ts';
import userWeights from './user-weights.json' with { type: 'json' };

/** Something that was said, which may or may not be meant to last. */
export interface Utterance {
  readonly speaker: Speaker;
  readonly text: string;
  /** The words of its sentence that come before it. */
  readonly leadIn: string;
  /** What the cues make of it. */
  readonly cued: StatedKind | null;
  readonly foreign: boolean;
  /** It stands where people describe their task or their trouble. */
  readonly describesTask: boolean;
  /** How many utterances of its message come before it. */
  readonly position: number;
  /** What the cues make of the utterances before and after it. `edge`: the message has no more. */
  readonly neighbours: readonly (StatedKind | 'edge' | null)[];
  /** Null in a first message. */
  readonly follows: Reply | null;
}

/** The end of the reply that an utterance follows. */
interface Reply {
  readonly terms: Terms;
  readonly offersChoice: boolean;
  readonly asks: boolean;
}

/** A long explanation nearly always has an "or" in it, and offers a choice only if it ends by asking. */
export function readReply(closing: string, isLong: boolean): Reply | null {
  if (closing === '') return null;
  const asks = endsInQuestion(closing);
  return { terms: termsOf(closing), offersChoice: (asks || !isLong) && OFFER.test(plainWording(closing)), asks };
}

/** The weights overrule a cue as to the kind only where they find another this many times as likely. */
const TRUST_IN_CUE = 8;

export const OUTCOMES = ['none', 'constraint', 'decision', 'todo', 'fact'] as const;
/** An agent sets no rules and supplies no facts, so it has no weights for those. */
const WEIGHTS: Readonly<Record<Speaker, Partial<Record<(typeof OUTCOMES)[number], Weights>>>> = {
  user: userWeights,
  agent: agentWeights,
};

export function signsOfUtterance(utterance: Utterance): Signs {
  const { text, leadIn, cued, foreign, position, neighbours, follows } = utterance;
  // A first message that is nothing but one cued point describes no task.
  const standsAlone = cued !== null && neighbours.every((other) => other === 'edge');
  const inFirstMessage = follows === null && !standsAlone;
  const plain = withoutLeadIn(plainWording(withoutQuotations(text)));
  const terms = termsOf(text);
  const echo = follows ? coverage(terms, follows.terms) : 0;
  const answersOffer = position < 2 && follows?.offersChoice === true;
  const setting: Measures = [
    ['base', 1],
    [`cue:${cued}`, 1],
    ['describesTask', utterance.describesTask && !standsAlone],
    ['inFirstMessage', inFirstMessage],
    ['opensMessage', position === 0],
    [isCommand(plain) ? 'commandOpensSession' : 'accountOpensSession', inFirstMessage && position === 0],
    ['comesLate', position > 1],
    [`after:${neighbours[0]}`, 1],
    [`before:${neighbours[1]}`, 1],
    ['closesLongMessage', position > 0 && neighbours[1] === 'edge'],
    [`length:${Math.min(5, Math.floor(Math.log2(plain.split(' ').length)))}`, 1],
    ['asked', /[?？]/.test(text)],
    ['figure', /\d/.test(text)],
    ['identifier', /\w[_/.@-]\w*\d|\w[_/.@]\w/.test(text)],
    ['answersQuestion', position === 0 && follows?.asks === true],
    ['firstAfterOffer', position === 0 && answersOffer],
    ['echo', echo],
    ['answersOffer', answersOffer],
    ['namesOffered', answersOffer && echo > 0],
    ['slight', weightOf(terms) < 1.5],
    ['substance', Math.min(1, weightOf(terms) / 4)],
  ];
  if (foreign) {
    const language: Measures = [
      [`foreign:${cued}`, 1],
      ['foreignRemark', FOREIGN_REMARK.test(plain)],
    ];
    return signsFrom([setting, language]);
  }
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
    contrast: CONTRAST.test(plain),
    reasoned: REASONED.test(plain),
    undone: UNDONE_WORK.test(plain),
    deniesOfClass: DENIES.test(plain) && !/^(?:i|it|that|this|you|he|she|they) /.test(plain),
  };
  const whole = plainWording(`${leadIn}${text}`);
  const opening = whole.slice(0, Math.max(0, whole.indexOf(plain.slice(0, 12)))).match(/[a-z]+/g) ?? [];
  return signsFrom(
    [setting, Object.entries(mood)],
    [...patternsOf(plain), ...opening.slice(-4).map((word) => `led by ${word}`)],
  );
}

function isCommand(plain: string): boolean {
  return PROHIBITION.test(plain) || isImperative(plain) || plain.startsWith('always ');
}

/** The likeliest kind of item that an utterance is, and the chance that it is an item at all. */
export function weighUtterance(utterance: Utterance): { readonly kind: StatedKind; readonly chance: number } {
  const signs = signsOfUtterance(utterance);
  const tables = OUTCOMES.map((outcome) => WEIGHTS[utterance.speaker][outcome]);
  const [none = 0, ...chances] = chancesOf(tables.map((table) => (table ? logOdds(signs, table) : -Infinity)));
  const [, ...kinds] = OUTCOMES;
  const favoured = chances.map((chance, at) => (kinds[at] === utterance.cued ? chance * TRUST_IN_CUE : chance));
  return { kind: kinds[favoured.indexOf(Math.max(...favoured))] ?? 'constraint', chance: 1 - none };
}
