/**
 * "You can…" and "go ahead and…" name the act that they allow, and end a rule only if that act breaks it. In doubt the
 * rule stands, since a stale rule is seen and a lost one is not. All in plain wording.
 */
import { cue, opening } from '../text/cues.ts';
import { sharedWeight, termsOf } from '../text/terms.ts';
import { bareWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { actsIn, bannedBy, hasObject, opensWith } from './banned-acts.ts';
import { ANY, breaksBan } from './breaking-acts.ts';
import { LIFTING } from './statement-cues.ts';

const PERMISSION = /^(.*?)\b(you (?:can|may)|go ahead(?: and|,)|(?:free|allowed|ok|okay|fine) to) (.+)/;
/** These may stand for any act. */
const VAGUE = opening(
  'do, go, have, start(?! from), resume, continue, proceed, forget, ignore, disregard, stop, now, it, that, this',
);
/** How the words before a permission end, where it is denied, doubted or someone else's. */
const DISOWNS = [
  /\b(?:not|never|nobody|no one|why|who|what)\b[\w ]*\b(?:say|said|means?|assume|think|tell you|told you)(?: that)? $/,
  /\b(?:not|never|no longer|whether|doubt|only (?!you )[\w ]+ (?:is|are)) $/,
];

const FILE_NAME = /[\w-]*\.[a-z]\w+/g;
const DEPARTS = cue(`
  skip, drop, omit, leave out, without, instead, or, other, afterwards, later, less, only, whenever, freely
  on your own, by yourself, from (?:now|here), going forward, directly, straight
`);

interface Permission {
  readonly before: string;
  /** From the first verb that is allowed to the end. */
  readonly allowed: string;
  /** It tells the agent to act now, which says nothing of later. */
  readonly isOrder: boolean;
}

function permissionIn(leave: string): Permission | undefined {
  const [, before = '', words = '', rest] = PERMISSION.exec(leave) ?? [];
  const [first] = rest ? actsIn(rest) : [];
  if (!rest || !first || VAGUE.test(first)) return undefined;
  return { before, allowed: rest.slice(rest.indexOf(first)), isOrder: words.startsWith('go') };
}

/** As in "I never said you can push" and "only Ana is allowed to push". */
export function isDisowned(leave: string): boolean {
  const before = PERMISSION.exec(leave)?.[1];
  return before !== undefined && DISOWNS.some((words) => words.test(before));
}

/** "Go ahead and run the tests" obeys "always run the tests before committing". */
function departsFrom({ allowed }: Permission, duty: string): boolean {
  if (DEPARTS.test(allowed) && bareWords(allowed) !== bareWords(duty)) return true;
  const [[act = ''], [verb = '', ...rest]] = [actsIn(allowed), duty.split(' ')];
  if (!opensWith(act, verb)) return false;
  // The same act, but later than is owed or on another thing.
  const owed = rest.join(' ').replace(/\b(?:before|after|when|for)\b.*/, '');
  if (/\bafter\b/.test(act) && /\b(?:before|first)\b/.test(duty)) return true;
  return hasObject(act.replace(/^\w+/, '')) && hasObject(owed) && sharedWeight(termsOf(owed), termsOf(act)) === 0;
}

/** Whether all that the leave does is to allow something that the rule does not forbid. */
export function allowsSomethingElse(leave: string, rule: string): boolean {
  const permission = permissionIn(leave);
  if (!permission) return false;
  const liftsBesides = [permission.before, permission.allowed].some((words) => LIFTING.test(words));
  if (liftsBesides) return false;
  const ban = bannedBy(rule);
  if (ban) return !breaksBan(permission.allowed, ban, permission.isOrder);
  const duty = /^(?:you must )?always (.*)/.exec(withoutLeadIn(plainWording(rule)))?.[1];
  return duty !== undefined && !departsFrom(permission, duty);
}

/** Whether the leave and the ban both name files, and none in common. */
export function allowsAnotherFile(leave: string, rule: string): boolean {
  const filesIn = (text = ''): string[] => Array.from(text.matchAll(FILE_NAME), ([name]) => name);
  const [allowed, banned] = [filesIn(permissionIn(leave)?.allowed), filesIn(bannedBy(rule)?.object)];
  return allowed.length > 0 && banned.length > 0 && !allowed.some((name) => banned.includes(name)) && !ANY.test(leave);
}
