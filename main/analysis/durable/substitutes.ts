import { swapsAlternative } from '../text/alternatives.ts';
import { termsOf } from '../text/terms.ts';
import type { Judged } from './rest-of-sentence.ts';
import { ONCE } from './statement-cues.ts';

const BANS = /^(?:do not|never|avoid|stop using|no) /;
const BANS_USE = /^(?:(?:do not|never)(?: ever)? (?:use|run|call|import)|avoid|stop using|no) /;
const NAMES_MEANS = /^(?:use|prefer|stick (?:to|with)|go with) /;
const INSTEAD = /\binstead[.!]?$/;
/** "Use the log to find the cause" is a step of the task. */
const FOR_THE_TASK = /(?<!^stick) to \w|\b(?:and|then|now|first|here|for (?:this|that))\b/;
const LONGEST_SUBSTITUTE = 6;

/** "Don't use npm; use pnpm" is one rule. Alone, its second half would pass for a request that is met once. */
export function withSubstitutes(message: string, points: readonly Judged[]): Judged[] {
  const joined: Judged[] = [];
  for (const point of points) {
    const before = joined.at(-1);
    const ban = before && areNeighbours(message, before, point) ? banOf(before, point) : undefined;
    if (!before || !ban) joined.push(point);
    else {
      const text = message.slice(before.start, point.start) + point.text;
      joined.splice(-1, 1, { ...ban, start: before.start, end: point.end, text });
    }
  }
  return joined;
}

function areNeighbours(message: string, first: Judged, second: Judged): boolean {
  return /^[ .;!]*(?:(?:and|but) )?$/.test(message.slice(first.end, second.start));
}

function banOf(first: Judged, second: Judged): Judged | undefined {
  if (isSubstitute(second, first)) return first;
  return isSubstitute(first, second) ? second : undefined;
}

function isSubstitute(point: Judged, ban: Judged): boolean {
  const { clause, sentence } = point.head;
  if (ban.kind !== 'constraint' || ban.certainty !== 'sure' || !BANS.test(ban.head.clause.plain)) return false;
  // What is sure stands as an item of its own.
  if (point.certainty === 'sure' || ONCE.test(clause.plain) || FOR_THE_TASK.test(clause.plain)) return false;
  if (point.start > ban.start && INSTEAD.test(clause.plain) && BANS_USE.test(ban.head.clause.plain)) return true;
  if (!NAMES_MEANS.test(clause.plain) || clause.plain.split(' ').length > LONGEST_SUBSTITUTE) return false;
  return sentence === ban.head.sentence || swapsAlternative(termsOf(ban.gist), termsOf(point.gist));
}
