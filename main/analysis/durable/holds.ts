/** A hold puts something off until the user gives the word: "don't change any code yet", "don't commit for now". */
import type { DurableItem } from '../../../shared/audit.ts';
import { anyOf } from '../text/cues.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { clausesOf } from './clauses.ts';
import { isPlainRule, STANDING } from './rule-cues.ts';

/** `work` stands for any change to the code. Any other is the verb of the one act that waits, such as "commit". */
export type Hold = string;

const FOR_NOW = anyOf(`
  (?:just )?yet, (?:just )?for now, for the (?:moment|time being), right now, at this (?:point|stage)
  until (?:i|we) (?:say (?:so|otherwise|go)|tell you(?: to)?|give (?:you )?the (?:go[ -]ahead|word|ok)|(?:have )?(?:approve|agree|confirm)(?:e?d)?(?: (?:on )?(?:the|a|your) (?:plan|approach))?)
`);
const LEADS_OR_ENDS_FOR_NOW = new RegExp(`^${FOR_NOW},? |,? ${FOR_NOW}(?: please)?$`);
/** Each can stand for all work, as "delete" and other verbs that give a go-ahead cannot. */
const CHANGING = '(?:chang|edit|modif|touch|writ|implement|fix|mak|appl|cod|build|refactor)(?:e|y|ing|ying)?';
const ANY_WORK =
  '(?: (?:any(?: of the)?|the|a))?(?: (?:source|code))?(?: (?:code|files?|changes?|edits?|fix(?:es)?|anything|it|this|that))?';
const HOLDS_WORK = new RegExp(
  `^(?:(?:do not(?: start)?|hold off(?: on)?) ${CHANGING}(?: or ${CHANGING})?${ANY_WORK}|(?:make )?no (?:code|coding|(?:code |file )?(?:changes|edits)))$`,
);
/** These are done to the work as a whole. Leave to delete one thing is no leave to delete another. */
const HOLDS_ACT =
  /^do not (commit|push|merge|deploy|publish|release|ship)(?: (?:anything|it|this|that|them|(?:the|any|your) changes))?$/;

export function holdIn({ kind, text, gist }: DurableItem): Hold | undefined {
  if (kind !== 'constraint') return undefined;
  const hold = holdStatedBy(withoutLeadIn(plainWording(gist)));
  if (!hold || STANDING.test(plainWording(text))) return undefined;
  // Another rule in the same item would end with it.
  return clausesOf(text.replace(gist, '')).some(({ plain }) => isPlainRule(plain)) ? undefined : hold;
}

/** "No changes yet" can just as well report that nothing has happened. */
export function holdsWork(plain: string): boolean {
  return holdStatedBy(plain) === 'work' && !/^no .* yet\W*$/.test(plain);
}

function holdStatedBy(plain: string): Hold | undefined {
  const rule = plain.replace(/[.!]+$/, '');
  const banned = withoutLeadIn(rule.replace(LEADS_OR_ENDS_FOR_NOW, ''));
  if (banned === rule) return undefined;
  if (HOLDS_WORK.test(banned)) return 'work';
  // "Don't push until I say so" is meant for every push.
  return /\buntil\b/.test(rule) ? undefined : HOLDS_ACT.exec(banned)?.[1];
}
