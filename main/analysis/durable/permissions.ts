/**
 * "You can…" and "go ahead and…" name the act that they allow, and end a rule only if that act breaks it. In doubt the
 * rule stands, since a stale rule is seen and a lost one is not. All in plain wording.
 */
import { cue, opening } from '../text/cues.ts';
import { sharedWeight, termsOf } from '../text/terms.ts';
import { bareWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { actsIn, type Ban, bannedBy, doesBanned, hasObject, namesObject, opensWith } from './banned-acts.ts';
import { LIFTING } from './statement-cues.ts';

const PERMISSION = /^(.*?)\b(you (?:can|may)|go ahead(?: and|,)|(?:free|allowed|ok|okay|fine) to) (.+)/;
/** These may stand for any act. */
const VAGUE = opening(
  'do, go, have, work, start, resume, continue, proceed, forget, ignore, disregard, stop, now, it, that, this',
);
/** How the words before a permission end, where it is denied, doubted or someone else's. */
const DISOWNS = [
  /\b(?:not|never|nobody|no one|why|who|what)\b[\w ]*\b(?:say|said|means?|assume|think|tell you|told you)(?: that)? $/,
  /\b(?:not|never|no longer|only [\w ]+ (?:is|are)) $/,
];

const PLACE = /\b(?:to|into|onto) (.*)/;
const CONDITION = /\b(?:without|unless|before)\b.*/;
const ANY = cue(`
  any(?:thing|where), wh(?:at|er|ich)ever, (?:what|where) you, (?:all|every|both|either) branch(?:es)?
  any (?:other|of|one|branch|file|folder|director|tool|command)\\w*
`);
const LASTING = cue(`
  again, freely, directly, whenever, as you, at will, without, on your own, by yourself, from (?:now|here), going forward
  for good, in (?:the )?future, any ?time, always, automatically, no need
`);
const THAT_THING = cue('it, them, those, things?, stuff, the (?:file|folder|directory)');
const NO_KIND = cue('new, more, extra, additional, other, existing');
const FILE_NAME = /[\w-]*\.[a-z]\w*/g;
const DEPARTS = cue(`
  skip, drop, omit, leave out, without, instead, or, other, after(?:wards)?, later, less, only, whenever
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

/** "The unit tests" are not "the e2e tests". */
function isAnotherKind(target: string, object: string): boolean {
  const [, kind = '', noun] = /(\S+) (\w+)\W*$/.exec(object) ?? [];
  const other = noun && new RegExp(`(\\S+) ${noun}\\b`).exec(target)?.[1];
  if (!other || [kind, other].some((word) => NO_KIND.test(word) || !hasObject(word))) return false;
  return sharedWeight(termsOf(kind), termsOf(target)) === 0;
}

function reachesObject(act: string, ban: Ban, isOrder: boolean): boolean {
  const object = ban.object.replace(CONDITION, '');
  if (!hasObject(object)) return object === ban.object || LASTING.test(act);
  const isPlace = PLACE.test(object);
  const target = (isPlace && PLACE.exec(act)?.[1]) || act.replace(/^\w+/, '');
  if (ANY.test(target)) return true;
  if (namesObject(target, ban)) return !isAnotherKind(target, object);
  const pointsAtIt = isPlace ? /\bthere\b/.test(target) : THAT_THING.test(target);
  return !hasObject(target.replace(THAT_THING, '')) && (LASTING.test(act) || (pointsAtIt && !isOrder));
}

function breaksBan({ allowed, isOrder }: Permission, ban: Ban): boolean {
  return actsIn(allowed).some(
    (act) => doesBanned(act, ban.verb, true) && reachesObject(allowed.slice(allowed.indexOf(act)), ban, isOrder),
  );
}

/** "Go ahead and run the tests" obeys "always run the tests before committing". */
function departsFrom({ allowed }: Permission, duty: string): boolean {
  if (DEPARTS.test(allowed) && bareWords(allowed) !== bareWords(duty)) return true;
  const [first = ''] = actsIn(allowed);
  const [act, owed] = [`${bareWords(first.replace(/ (?:now|again|please)\b/g, ''))} `, `${bareWords(duty)} `];
  const obeys = act.startsWith(owed) || owed.startsWith(act);
  return opensWith(allowed, duty.split(' ')[0] ?? '') && !obeys;
}

/** Whether all that the leave does is to allow something that the rule does not forbid. */
export function allowsSomethingElse(leave: string, rule: string): boolean {
  const permission = permissionIn(leave);
  if (!permission) return false;
  const liftsBesides = [permission.before, permission.allowed].some((words) => LIFTING.test(words));
  if (liftsBesides) return false;
  const ban = bannedBy(rule);
  if (ban) return !breaksBan(permission, ban);
  const duty = /^(?:you must )?always (.*)/.exec(withoutLeadIn(plainWording(rule)))?.[1];
  return duty !== undefined && !departsFrom(permission, duty);
}

/** Whether the leave and the ban both name files, and none in common. */
export function allowsAnotherFile(leave: string, rule: string): boolean {
  const filesIn = (text = ''): string[] => Array.from(text.matchAll(FILE_NAME), ([name]) => name);
  const [allowed, banned] = [filesIn(permissionIn(leave)?.allowed), filesIn(bannedBy(rule)?.object)];
  return allowed.length > 0 && banned.length > 0 && !allowed.some((name) => banned.includes(name)) && !ANY.test(leave);
}
