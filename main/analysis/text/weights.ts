/** What was observed of a text, by name. A sign that is simply present has the value 1. */
export type Signs = ReadonlyMap<string, number>;

/** What each sign adds to the log-odds of one outcome. `npm run fit:audit` writes them. */
export type Weights = Readonly<Record<string, number>>;

export type Measures = Readonly<Record<string, number | boolean>>;

export function signsFrom(groups: readonly Measures[], present: readonly string[] = []): Signs {
  const signs = new Map<string, number>();
  for (const name of present) signs.set(name, 1);
  for (const measures of groups) {
    for (const name in measures) if (measures[name]) signs.set(name, Number(measures[name]));
  }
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
