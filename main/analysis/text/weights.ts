/** What was observed of a text, by name. A sign that is simply present has the value 1. */
export type Signs = ReadonlyMap<string, number>;

/** What each sign adds to the log-odds of one outcome. `npm run fit:audit` writes them. */
export type Weights = Readonly<Record<string, number>>;

export function signsFrom(
  measures: Readonly<Record<string, number | boolean>>,
  present: readonly string[] = [],
): Signs {
  const signs = new Map(present.map((name) => [name, 1]));
  for (const [name, value] of Object.entries(measures)) if (value) signs.set(name, Number(value));
  return signs;
}

export function logOdds(signs: Signs, weights: Weights): number {
  let sum = 0;
  for (const [name, value] of signs) sum += (weights[name] ?? 0) * value;
  return sum;
}

/** The chances of outcomes that exclude one another, from their log-odds. */
export function chancesOf(odds: readonly number[]): number[] {
  const highest = Math.max(...odds);
  const shares = odds.map((value) => Math.exp(value - highest));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}
