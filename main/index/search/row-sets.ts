/** Rows of the search index, in rising order. */
export type Rows = Float64Array;

export const NO_ROWS: Rows = new Float64Array();

export function joined(parts: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/** A loop, since `filter` on a typed array takes ten times as long. */
function sift(some: Rows, others: Rows, keepsShared: boolean): Rows {
  const kept = new Float64Array(some.length);
  let size = 0;
  for (let at = 0, other = 0; at < some.length; at++) {
    const row = some[at] ?? 0;
    while (other < others.length && (others[other] ?? 0) < row) other++;
    if ((other < others.length && others[other] === row) === keepsShared) kept[size++] = row;
  }
  return kept.subarray(0, size);
}

export function inBoth(some: Rows, others: Rows): Rows {
  return sift(some, others, true);
}

export function without(some: Rows, unwanted: Rows): Rows {
  return unwanted.length === 0 ? some : sift(some, unwanted, false);
}

export function inEither(some: Rows, others: Rows): Rows {
  return some.length === 0 ? others : joined([some, without(others, some)]).sort();
}
