/** What was observed of a text, by name. A sign that is simply present has the value 1. */
export type Signs = ReadonlyMap<string, number>;

/** What each sign adds to the log-odds of one outcome. `npm run fit:audit` writes them. */
export type Weights = Readonly<Record<string, number>>;

/** Pairs, since many names are put together, and an object with computed keys is slow to make. */
export type Measures = readonly (readonly [name: string, value: number | boolean])[];

export function signsFrom(groups: readonly Measures[], present: readonly string[] = []): Signs {
  const signs = new Map<string, number>();
  for (const name of present) signs.set(name, 1);
  for (const measures of groups) {
    for (const [name, value] of measures) if (value) signs.set(name, Number(value));
  }
  return signs;
}

/** A map finds a name that was just put together several times as quickly as an object does. */
const tables = new WeakMap<Weights, ReadonlyMap<string, number>>();

export function logOdds(signs: Signs, weights: Weights): number {
  let table = tables.get(weights);
  if (!table) {
    table = new Map(Object.entries(weights));
    tables.set(weights, table);
  }
  let sum = 0;
  for (const [name, value] of signs) sum += (table.get(name) ?? 0) * value;
  return sum;
}

/** The chances of outcomes that exclude one another, from their log-odds. */
export function chancesOf(odds: readonly number[]): number[] {
  const highest = Math.max(...odds);
  const shares = odds.map((value) => Math.exp(value - highest));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}
