/** A reply can hold a list and ask about something else, so that "2" is no entry of it. */
import { anyOf, cue } from '../text/cues.ts';
import { ownSentences } from '../text/sentences.ts';
import { plainWording } from '../text/wording.ts';
import type { OptionList, Picked } from './options.ts';

/** `choice`: which entry to go with. `entry`: which entry to do something else with, such as revert it. */
export type ListQuestion = 'choice' | 'entry';

const NAMES_OPTIONS = cue('options, ways, approaches, alternatives, choices, possibilities, choose, pick');
const LABEL = '(?:option )?\\(?[1-9a-h]\\)?';
const LABEL_OR_LABEL = new RegExp(`(?<![\\w-])${LABEL}(?:, ${LABEL})*,? or ${LABEL}(?=\\?)`);
const CHOOSING_WORD = anyOf(`
  which, what, how, one, of, these, those, them, the, two, three, option, approach, way, route, direction, do, would, should, shall, is
  you, your, i, we, me, to, like, want, prefer, preference, rather, think, go, with, for, take, use, pick, choose, implement, proceed
  sounds?, works?, best, better, so, any
`);
const ONLY_ASKS_TO_CHOOSE = new RegExp(`^(?:${CHOOSING_WORD}\\b\\W*)+$`);
const LEAVES_CHOICE = cue('(?:pick|choose) one, your call, up to you, (?:know|me) which (?:one|option|you)');
const POINTS_AT_LIST = /\bwhich (?:ones?|of (?:these|those|them)|should|shall|do|would)\b/;
const ASKS_WHICH = /\bwhich (?!(?:\S+ )?(?:version|port|level|size)\b)/;

/** What `question`, which is empty where the reply has none, asks of its list. */
export function askedOf(
  { leadIn, after, isLabelled }: OptionList,
  question: string,
  pick: Picked,
): ListQuestion | undefined {
  const asked = plainWording(question).replace(LABEL_OR_LABEL, 'which');
  const [lead, rest] = [plainWording(leadIn), plainWording(after)];
  // Alternatives that are set out in prose are nearer to the answer than the list is.
  if (/\bor\b/.test(`${asked} ${rest.replace(LABEL_OR_LABEL, '')}`) || /\bwhich .*[,:]/.test(asked)) return undefined;
  const isOffered = isLabelled || NAMES_OPTIONS.test(lead);
  if (question === '') return isOffered && (rest === '' || LEAVES_CHOICE.test(rest)) ? 'choice' : undefined;
  const opensList = lead.endsWith(plainWording(question));
  const closesList = plainWording(ownSentences(after)[0]?.text ?? '') === plainWording(question);
  if (!opensList && !closesList && !(isOffered && pick.isLabel)) return undefined;
  const namesOneToTake = isOffered || opensList || asked.includes('which');
  if (ONLY_ASKS_TO_CHOOSE.test(asked) && namesOneToTake) return 'choice';
  return POINTS_AT_LIST.test(asked) || (opensList && ASKS_WHICH.test(asked)) ? 'entry' : undefined;
}
