import { chancesOf } from '../../main/analysis/text/weights.ts';

const STEPS = 100;
const RATE = 0.15;
/** A sign from fewer sources than this describes those examples and nothing else. */
const LEAST_SOURCES = 3;
const LEAST_WEIGHT = 0.04;

/**
 * Multinomial logistic regression with an L2 penalty, by full-batch Adam, so the same examples give the same weights.
 * An example has `options`, each a list of `[table, signs]`, and `right`, the indexes of those that count as correct.
 * Returns the weights of `tables`, by sign.
 */
export function regress(examples, tables, penaltyOf) {
  const used = [...new Set(examples.flatMap(({ options }) => options.flat().map(([table]) => table)))];
  const signs = commonSigns(examples, used);
  const indexes = Object.fromEntries(used.map((table) => [table, new Map()]));
  for (const [at, { table, name }] of signs.entries()) indexes[table].set(name, at);
  const encoded = examples.map(({ options, right }) => ({
    right,
    options: options.map((parts) => encode(parts, indexes)),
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

function commonSigns(examples, tables) {
  const seen = Object.fromEntries(tables.map((table) => [table, new Map()]));
  for (const { options, source } of examples) {
    for (const [table, values] of options.flat()) {
      for (const name of values.keys()) seen[table].set(name, (seen[table].get(name) ?? new Set()).add(source));
    }
  }
  return tables.flatMap((table) =>
    [...seen[table]].flatMap(([name, sources]) => (sources.size >= LEAST_SOURCES ? { table, name } : [])),
  );
}

function encode(parts, indexes) {
  const [places, values] = [[], []];
  for (const [table, signs] of parts) {
    for (const [name, value] of signs) {
      if (!indexes[table].has(name)) continue;
      places.push(indexes[table].get(name));
      values.push(value);
    }
  }
  return { places: Int32Array.from(places), values: Float64Array.from(values) };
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
  const chances = chancesOf(options.map((option) => oddsOf(option, weights)));
  const chanceOfRight = right.reduce((sum, index) => sum + chances[index], 0);
  for (const [index, { places, values }] of options.entries()) {
    const error = chances[index] - (right.includes(index) ? chances[index] / chanceOfRight : 0);
    for (let at = 0; at < places.length; at++) slopes[places[at]] += error * values[at];
  }
}

function oddsOf({ places, values }, weights) {
  let sum = 0;
  for (let at = 0; at < places.length; at++) sum += weights[places[at]] * values[at];
  return sum;
}
