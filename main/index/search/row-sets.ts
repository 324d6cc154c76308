/** Rows of the search index, in rising order. */
export type Rows = readonly number[];

/** The test that it returns must be asked about rising rows. */
function memberOf(rows: Rows): (row: number) => boolean {
  let at = 0;
  return (row) => {
    while ((rows[at] ?? row) < row) at++;
    return rows[at] === row;
  };
}

export function inBoth(some: Rows, others: Rows): Rows {
  return some.filter(memberOf(others));
}

export function without(some: Rows, unwanted: Rows): Rows {
  const isUnwanted = memberOf(unwanted);
  return unwanted.length === 0 ? some : some.filter((row) => !isUnwanted(row));
}

export function inEither(some: Rows, others: Rows): Rows {
  // The sort finds the two runs and merges them.
  return some.length === 0 ? others : some.concat(without(others, some)).sort((a, b) => a - b);
}
