import { chancesOf } from '../../main/analysis/text/weights.ts';

const STEPS = 160;
const RATE = 0.15;
/** A sign from fewer sources than this describes those examples and nothing else. */
const LEAST_SOURCES = 3;
const LEAST_WEIGHT = 0.03;

/**
 * Multinomial logistic regression with an L2 penalty, by full-batch Adam, so the same examples give the same weights.
 * An example has `options`, each a list of `[table, signs]`, and `right`, the indexes of those that count as correct.
 * Returns the weights by table and sign.
 */
export function regress(examples, tables, penaltyOf) {
  const signs = commonSigns(examples);
  const indexes = new Map(signs.map(({ table, name }, index) => [`${table}\n${name}`, index]));
  const encoded = examples.map(({ options, right }) => ({
    right,
    options: options.map((parts) =>
      parts
        .flatMap(([table, values]) =>
          [...values].map(([name, value]) => ({ at: indexes.get(`${table}\n${name}`), value })),
        )
        .filter(({ at }) => at !== undefined),
    ),
  }));
  const weights = descend(
    encoded,
    Float64Array.from(signs, ({ table, name }) => penaltyOf(table, name)),
  );
  const rounded = signs
    .map((sign, at) => ({ ...sign, weight: Math.round(weights[at] * 100) / 100 }))
    .filter(({ weight }) => Math.abs(weight) >= LEAST_WEIGHT)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const tableOf = (wanted) => rounded.filter(({ table }) => table === wanted).map(({ name, weight }) => [name, weight]);
  return Object.fromEntries(tables.map((table) => [table, Object.fromEntries(tableOf(table))]));
}

function commonSigns(examples) {
  const seen = new Map();
  for (const { options, source } of examples) {
    for (const [table, values] of options.flat()) {
      for (const name of values.keys()) {
        const key = `${table}\n${name}`;
        if (!seen.has(key)) seen.set(key, { table, name, sources: new Set() });
        seen.get(key).sources.add(source);
      }
    }
  }
  return [...seen.values()].filter(({ sources }) => sources.size >= LEAST_SOURCES);
}

function descend(examples, penalties) {
  const weights = new Float64Array(penalties.length);
  const [means, squares] = [weights.slice(), weights.slice()];
  for (let step = 1; step <= STEPS; step++) {
    const rate = (RATE * (1 - step / STEPS) * Math.sqrt(1 - 0.95 ** step)) / (1 - 0.85 ** step);
    const slopes = weights.map((weight, at) => weight * penalties[at]);
    for (const example of examples) addSlopes(example, weights, slopes);
    for (let at = 0; at < weights.length; at++) {
      means[at] = 0.85 * means[at] + 0.15 * slopes[at];
      squares[at] = 0.95 * squares[at] + 0.05 * slopes[at] ** 2;
      weights[at] -= (rate * means[at]) / Math.sqrt(squares[at] + 1e-4);
    }
  }
  return weights;
}

function addSlopes({ options, right }, weights, slopes) {
  const chances = chancesOf(options.map((signs) => signs.reduce((sum, { at, value }) => sum + weights[at] * value, 0)));
  const chanceOfRight = right.reduce((sum, index) => sum + chances[index], 0);
  for (const [index, signs] of options.entries()) {
    const error = chances[index] - (right.includes(index) ? chances[index] / chanceOfRight : 0);
    for (const { at, value } of signs) slopes[at] += error * value;
  }
}
