import { type Point, pointsOf, type Reading } from './points.ts';
import { POLITE_REQUEST, QUESTION } from './statement-cues.ts';

/** No list of cues covers all that people say, so points without one are put forward too, to be weighed. */
export function allPointsOf(message: string, readings: readonly Reading[]): Point[] {
  const stated = readings.filter((reading, at) => reading.kind !== null || !isQuestion(readings, at));
  const points = pointsOf(message, withUncuedOpenings(stated));
  // A cued clause can leave out the clauses that lead up to it.
  const leftOver = stated.filter(
    ({ kind, clause }) => kind === null && !points.some(({ start, end }) => clause.start < end && clause.end > start),
  );
  const rest = leftOver.map((reading, at) => {
    const follows = stated[stated.indexOf(reading) - 1] === leftOver[at - 1];
    return follows ? reading : { ...reading, clause: { ...reading.clause, link: 'new' as const } };
  });
  return [...points, ...pointsOf(message, withUncuedOpenings(rest))].sort((a, b) => a.start - b.start);
}

function withUncuedOpenings(readings: readonly Reading[]): Reading[] {
  const opensPoint = (reading: Reading, at: number): boolean =>
    reading.clause.link === 'new' || readings[at - 1]?.sentence !== reading.sentence;
  const starts = readings.flatMap((reading, at) => (opensPoint(reading, at) ? at : []));
  const uncued = new Set(
    starts.filter((start, index) => readings.slice(start, starts[index + 1]).every(({ kind }) => kind === null)),
  );
  return readings.map((reading, at) => (uncued.has(at) ? { ...reading, uncued: true } : reading));
}

/** In "Orders need two approvers, does it check that?" the question begins at the comma. */
function isQuestion(readings: readonly Reading[], at: number): boolean {
  const reading = readings[at];
  if (!reading || POLITE_REQUEST.test(reading.clause.plain)) return false;
  if (QUESTION.test(reading.clause.plain)) return true;
  if (!reading.context.asked) return false;
  const clauses = readings.filter(({ sentence }) => sentence === reading.sentence);
  const opening = clauses.findIndex(({ clause }) => QUESTION.test(clause.plain));
  return clauses.indexOf(reading) >= (opening < 0 ? clauses.length - 1 : opening);
}
