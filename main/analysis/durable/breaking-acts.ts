/** Whether an act that the user allows would break a ban: by its verb, its object and its place. All in plain wording. */
import { cue, opening } from '../text/cues.ts';
import { sharedWeight, termsOf } from '../text/terms.ts';
import { ADDS, actsIn, type Ban, doesBanned, hasObject, namesObject, opensWith, REMOVES } from './banned-acts.ts';
import { isImperative } from './clauses.ts';
import { EDITS } from './go-ahead.ts';

/** Each pair can mean the same. That is too little to end a rule by, unless leave is given for the rule's own object. */
const NEAR = [
  opening('commit, check in'),
  opening('upgrade, update, bump'),
  opening('run, execute, apply'),
  opening('read, open, view, look (?:at|in|into)'),
  opening('restart, reboot, bounce'),
  opening('remove, delete, prune, rm, clean up'),
  opening('add, write, leave(?! out)'),
];
const CHANGES = opening(`
  add, write, put, fix, patch, update, upgrade, bump, refactor, rewrite, rework, restructure, revise, extend, replace, rename, move
  break, migrate, regenerate, (?:re)?format, clean up, check in, work on, (?:make|apply) (?:\\w+ )?(?:changes?|edits?), run .+ (?:on|over)
`);
const USES = opening('import, call, rely on, switch to, run .+ (?:with|using)');
/** An agent does these all day, so "it" and "again" mean its usual work and no thing that is banned. */
const ROUTINE = opening('commit, push, merge');

const PLACE = /\b(?:to|into|onto|on) (?!your own)(.*)/;
const ANY_PLACE = /\b(?:to|into|onto|on|in|against) (?!your own)(.*)|(\w+ included)/;
const NO_PLACE = /^(?:the|this|our|my) (?:code|codebase|project|repo|repository)\W*$/;
const CONDITION = /\b(?:without|unless|before)\b.*/;
/** What follows is not what the act is done to. */
const ASIDE = /(?<=\S) (?:instead of|rather than|except|next to|about|once|for|from)\b/g;
export const ANY = cue(`
  any(?:thing|where), wh(?:at|er|ich)ever, (?:what|where) you, (?:all|every|both|either) branch(?:es)?
  any (?:other|of|one|branch|file|folder|director|tool|command)\\w*
`);
const LASTING = cue(`
  again, freely, directly, whenever, as you, at will, without, on your own, by yourself, from (?:now|here), going forward
  for good, in (?:the )?future, any ?time, always, automatically, no need
`);
const THAT_THING = cue('it, them, those, things?, stuff, the (?:file|folder|directory)');
const NO_KIND = cue('new, more, extra, additional, other, existing');

function hasVerbOf(act: string, ban: Ban): boolean {
  const { verb, object } = ban;
  if (doesBanned(act, verb) || NEAR.some((verbs) => verbs.test(verb) && verbs.test(act))) return true;
  if (opensWith('change', verb)) return CHANGES.test(act) || REMOVES.test(act);
  if (verb === 'use') return USES.test(act) || namesObject(act.split(' ')[0] ?? '', ban);
  if (ROUTINE.test(verb) && PLACE.test(object)) return ROUTINE.test(act);
  return opensWith(act, 'change') && EDITS.test(verb) && !REMOVES.test(verb) && !ADDS.test(verb);
}

/** "The unit tests" are not "the e2e tests". */
function isAnotherKind(target: string, object: string): boolean {
  const [, kind = '', noun] = /(\S+) (\w+)\W*$/.exec(object) ?? [];
  const other = noun && new RegExp(`(\\S+) ${noun}\\b`).exec(target)?.[1];
  if (!other || [kind, other].some((word) => NO_KIND.test(word) || !hasObject(word))) return false;
  return sharedWeight(termsOf(kind), termsOf(target)) === 0;
}

function names(target: string, object: string): boolean {
  return ANY.test(target) || (namesObject(target, { object }) && !isAnotherKind(target, object));
}

function withoutAside(words: string, object: string): string {
  return words.slice(0, [...words.matchAll(ASIDE)].find(([aside]) => !object.includes(aside))?.index);
}

function reachesObject(act: string, ban: Ban, isOrder: boolean): boolean {
  const object = ban.object.replace(CONDITION, '');
  if (!hasObject(object)) return object === ban.object || LASTING.test(act);
  const target = withoutAside(act.replace(/^\w+ ?/, ''), object);
  const namesNothing = !hasObject(target.replace(THAT_THING, ''));
  const [thing, place] = [object.replace(PLACE, ''), PLACE.exec(object)?.[1]];
  if (place === undefined || NO_PLACE.test(place)) {
    if (!namesNothing || ANY.test(target)) return names(target, thing);
    return !ROUTINE.test(ban.verb) && (LASTING.test(act) || (THAT_THING.test(target) && !isOrder));
  }
  const [, named, included] = ANY_PLACE.exec(target) ?? [];
  const where = named ?? included;
  if (where === undefined) return ANY.test(target) || (namesNothing && (LASTING.test(act) || /\bthere\b/.test(target)));
  const what = target.replace(ANY_PLACE, '');
  return names(where, place) && (!hasObject(thing) || !hasObject(what) || names(what, thing));
}

/** An act with what belongs to it: more objects ("to staging, main or…"), or the one that it shares ("edit or delete X"). */
function spanOf([act = '', ...later]: readonly string[]): string {
  const end = later.findIndex((next, at) => isImperative(next) && (later[at - 1] ?? act).includes(' '));
  return [act, ...later.slice(0, end < 0 ? undefined : end)].join(', ');
}

/** `isOrder`: the agent is told to act now, which says nothing of later. */
export function breaksBan(allowed: string, ban: Ban, isOrder: boolean): boolean {
  const acts = actsIn(allowed);
  return acts.some((act, at) => hasVerbOf(act, ban) && reachesObject(spanOf(acts.slice(at)), ban, isOrder));
}
