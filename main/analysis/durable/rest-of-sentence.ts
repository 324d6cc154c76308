import { isImperative } from './clauses.ts';
import type { Point } from './points.ts';
import type { Standing } from './standing.ts';

export type Judged = Point & Standing;

const LONGEST_TOGETHER = 140;

/**
 * "The ids are pseudonyms and the key file is off limits" is one rule. A point that is no item, or only a doubtful one
 * of the same kind, is shown with the item that shares its sentence.
 */
export function withRestOfSentence(message: string, points: readonly Judged[]): Judged[] {
  const joined: Judged[] = [];
  for (const point of points) {
    const before = joined.at(-1);
    const main = before?.head.sentence === point.head.sentence ? mainOf(before, point) : undefined;
    if (!before || !main || point.end - before.start > LONGEST_TOGETHER) {
      joined.push(point);
      continue;
    }
    const [start, { end }] = [before.start, point];
    joined.splice(-1, 1, { ...main, start, end, text: message.slice(start, point.start) + point.text });
  }
  return joined;
}

function mainOf(first: Judged, second: Judged): Judged | undefined {
  if (supports(second, first)) return first;
  return supports(first, second) ? second : undefined;
}

function supports(lesser: Judged, main: Judged): boolean {
  // A request that was met once must not come back as part of a rule.
  if (main.kind === null || isImperative(lesser.head.clause.plain)) return false;
  return lesser.kind === null || (lesser.certainty !== 'sure' && lesser.kind === main.kind);
}
