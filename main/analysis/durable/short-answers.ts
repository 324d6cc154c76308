/** "2", "yes" and "8080" mean nothing without the reply that they answer. */
import { mentionsCredential } from '../redaction/asked-secrets.ts';
import { anyOf, cue } from '../text/cues.ts';
import { allSentences, endsInQuestion, ownSentences, type Sentence } from '../text/sentences.ts';
import { termsOf, weightOf } from '../text/terms.ts';
import { bareWords, holdsWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { isChatter } from './chatter.ts';
import { isImperative } from './clauses.ts';
import { askedOf } from './list-questions.ts';
import { openingPick, optionsIn } from './options.ts';
import { isPlainRule } from './rule-cues.ts';
import { SYMPTOM } from './statement-cues.ts';
import type { Statement } from './statements.ts';

export interface ShortAnswer {
  /** The answer with what it answers, in one line. */
  readonly text: string;
  /** It settles what to do. Any other answer tells how things are. */
  readonly decides: boolean;
  /** A yes, a no or a pick with nothing after it, and so no request of its own. */
  readonly isBare: boolean;
  /** Where it picks from a list: the user's words, and the entries that they stand for. */
  readonly picked?: { readonly words: string; readonly options: string };
}

const MOST = { prompt: 300, yesWords: 12, valueWords: 2, question: 240, option: 120, otherOption: 50, others: 3 };
const YES_OR_NO = /^(?:yes|yeah|yep|yup|no|nope|nah|y|n)(?=$|[,.!;]| (?:please|thanks|thank you|do|and|but)\b)/;
/** These agree to an offer, and answer no other question. */
const AGREES =
  /^(?:(?:ok(?:ay)?|sure|please(?: do)?|go ahead|go for it|do it|do that|sounds good|not (?:now|yet))\b\W*)+$/;
const ONLY_YES_OR_NO = /^(?:(?:yes|yeah|yep|yup|no|nope|nah|y|n|please|thanks|thank you|do it|do|go ahead)\b\W*)+$/;
const OFFERS = cue(
  '(?:shall|should|can|may) (?:i|we), me to, do you want, would you (?:like|rather), prefer, proceed, go ahead',
);
/** An open "what" can ask for a secret in more ways than a list could hold, so it must name something that is none. */
const ASKS_FOR_VALUE = new RegExp(
  `(?:^|[,:] )(?:which|where|who|how (?:many|much|long|often)|what (?:\\S+ ){0,4}${anyOf(`
    port, version, name, call, branch, folder, directory, file, path, format, size, limit, timeout, interval, window, language
    framework, library, database, region, environment, colou?r
  `)})\\b`,
);
/** Whatever follows these is a new request, or just the word to go on. */
const ASKS_NOTHING = cue(`
  anything else, something else, (?:can|may) i (?:help|assist), like (?:me )?to (?:do|work on)(?: next| now)?(?=\\?), what(?: is)? next, next(?=\\?)
  (?:continue|keep going|go on|carry on)(?=\\?)
`);
const NO_VALUE = cue(
  'continue, thanks, thank you, ok(?:ay)?, wait, stop, hm+, idk, not, never ?mind, still, again, sorry',
);
/** Digits amid letters, or signs that no name has. */
const LIKE_A_SECRET = /[a-z]\d+[a-z]\S*\d|\d[a-z]+\d|\w[!#$%&*^]+\w|[a-z]{4}\d{2}|:\S+@/i;

export function shortAnswerTo(reply: string, prompt: string): ShortAnswer | undefined {
  const said = prompt.trim();
  if (reply === '' || said.length > MOST.prompt || endsInQuestion(said)) return undefined;
  return pickFrom(reply, said) ?? answerTo(reply, said);
}

function pickFrom(reply: string, said: string): ShortAnswer | undefined {
  const pick = openingPick(said);
  const list = pick && optionsIn(reply);
  if (!pick || !list) return undefined;
  const question = questionIn(reply) ?? (endsInQuestion(list.leadIn) ? list.leadIn : '');
  const asked = askedOf(list, question, pick);
  if (!asked) return undefined;
  const [{ words }, all] = [pick, list.entries];
  const chosen = pick.positions.flatMap((position) => all.at(position) ?? []);
  // An entry that asks something is a question, and the number says which is being answered.
  if (chosen.length < pick.positions.length || chosen.some(endsInQuestion)) return undefined;
  const options = chosen.map((option) => titleOf(option, MOST.option)).join('; ');
  if (asked === 'entry') {
    const text = withQuestion(question, `${words} (${options})`);
    return { text, decides: OFFERS.test(plainWording(question)), isBare: pick.isAlone };
  }
  const others = all.filter((option) => !chosen.includes(option)).map((option) => titleOf(option, MOST.otherOption));
  const rest = [...others.slice(0, MOST.others), ...(others.length > MOST.others ? ['…'] : [])];
  const text = `${words}: ${options}${rest.length > 0 ? ` (also offered: ${rest.join('; ')})` : ''}`;
  return { text, decides: true, isBare: pick.isAlone, picked: { words, options } };
}

/** The entries that were chosen, read back from the text of a pick. */
export function optionsPickedIn(text: string): string | undefined {
  return /^[^:]+: (.+) \(also offered: .*\)$/.exec(text)?.[1];
}

function answerTo(reply: string, said: string): ShortAnswer | undefined {
  const plain = plainWording(said);
  const words = plain.split(' ').length;
  const question = words <= MOST.yesWords && !said.includes('\n') ? questionIn(reply) : undefined;
  const asked = plainWording(question ?? '');
  if (!question || ASKS_NOTHING.test(asked)) return undefined;
  const isPick = openingPick(said)?.isAlone === true;
  const agrees = OFFERS.test(asked) && AGREES.test(plain);
  const wasOffered = asked.includes(' or ') && holdsWords(bareWords(reply), bareWords(said));
  const mayBeValue = wasOffered || (ASKS_FOR_VALUE.test(asked) && !isChatter(said));
  const isValue = words <= MOST.valueWords && mayBeValue && givesValue(plain);
  if (!isPick && !agrees && !isValue && !YES_OR_NO.test(plain)) return undefined;
  const isBare = isPick || agrees || ONLY_YES_OR_NO.test(plain);
  if (!isBare && (mentionsCredential(`${reply} ${said}`) || LIKE_A_SECRET.test(said))) return undefined;
  return { text: withQuestion(withGround(question, reply), said), decides: OFFERS.test(asked), isBare };
}

function withQuestion(question: string, answer: string): string {
  return `Asked "${question}", the user said: ${answer}`;
}

function givesValue(plain: string): boolean {
  const rest = withoutLeadIn(plain);
  return (
    /[\p{L}\p{N}]/u.test(rest) &&
    !/^(?:\/\w+$|\[)/.test(rest) &&
    !NO_VALUE.test(rest) &&
    !SYMPTOM.test(rest) &&
    !isPlainRule(rest) &&
    !(isImperative(rest) && rest.includes(' '))
  );
}

/** The questions that a reply closes with. A list or a last remark can follow them. */
function questionIn(reply: string): string | undefined {
  if (!/[?？]/.test(reply)) return undefined;
  const prose = proseOf(reply);
  const last = prose.slice(-2).findLast(isQuestion);
  if (!last) return undefined;
  const asked = prose.filter((sentence) => sentence.line === last.line && isQuestion(sentence));
  return shortened(asked.map(({ text }) => text.replaceAll('**', '')).join(' '), MOST.question);
}

function isQuestion({ text }: Sentence): boolean {
  return endsInQuestion(text.replaceAll('*', ''));
}

function proseOf(reply: string): Sentence[] {
  const lines = reply.split('\n');
  return ownSentences(reply).filter(({ line }) => !/^\s*(?:[-*•]|\w[.)]) /.test(lines[line] ?? ''));
}

/** "Shall I do that?" needs the sentence before it. */
function withGround(question: string, reply: string): string {
  if (weightOf(termsOf(plainWording(question).replace(/\b(?:proceed|ahead|apply|sounds?|good)\b/g, ''))) >= 1)
    return question;
  const ground = proseOf(reply).findLast((sentence) => !isQuestion(sentence));
  return ground && ground.start < reply.lastIndexOf('?') && !ground.isHeading
    ? `${shortened(ground.text, MOST.question)} ${question}`
    : question;
}

function titleOf(option: string, limit: number): string {
  const [first] = allSentences(option);
  return shortened((first?.text ?? option).replace(/[.,;:]+$/, ''), limit);
}

/** Between words only, since half a secret would no longer be known for one. */
function shortened(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit + 1).replace(/\s*\S*$/, '')}…`;
}

/** A prompt's statements, with the entry that it picks from a list in the place of the bare label. */
export function withPickedOption(
  statements: readonly Statement[],
  reply: string,
  prompt: string,
): readonly Statement[] {
  const { text, picked } = shortAnswerTo(reply, prompt) ?? {};
  if (!text || !picked) return statements;
  const others = statements.filter((statement) => !picked.words.includes(statement.text));
  return [{ kind: 'decision', text, gist: picked.options, certainty: 'sure' }, ...others];
}
