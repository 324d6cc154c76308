interface Opening {
  readonly closer: string;
  /** Splitting a line into commands does not look into quotes or backticks. */
  readonly isHidden: boolean;
  /** The script so far. Quotes and brackets add to that of the substitution around them. */
  readonly pieces: string[];
  readonly isSubstitution: boolean;
}

const PIECE = /\\.|\$\(|[^\\$'"`()]+|./gs;
const CLOSERS: ReadonlyMap<string, string> = new Map([
  ['$(', ')'],
  ['(', ')'],
  ['`', '`'],
  ['"', '"'],
  ["'", "'"],
]);
/** `$((1 + 2))` and `$(< file)`. */
const RUNS_NOTHING = /^(?:\(|\s*<)/;

/** The scripts in backticks and in a quoted `$(…)`. One inside another is listed apart, and leaves a variable there. */
export function hiddenSubstitutions(script: string): string[] {
  const found: string[] = [];
  const open: Opening[] = [];
  for (const [whole] of script.matchAll(PIECE)) {
    const inner = open.at(-1);
    // In single quotes, a backslash escapes nothing.
    const piece = inner?.closer === "'" && whole === "\\'" ? "'" : whole;
    const isSubstitution = piece === '$(' || piece === '`';
    const isText = inner?.closer === "'" || (inner?.closer === '"' && !isSubstitution);
    const closer = isText ? undefined : CLOSERS.get(piece);
    if (piece === inner?.closer) {
      open.pop();
      if (!inner.isSubstitution) inner.pieces.push(piece);
      else if (inner.isHidden) found.push(inner.pieces.join(''));
    } else if (closer) {
      inner?.pieces.push(isSubstitution ? '$_' : piece);
      const isHidden = inner?.isHidden || closer !== ')';
      open.push({ closer, isHidden, isSubstitution, pieces: isSubstitution ? [] : (inner?.pieces ?? []) });
    } else inner?.pieces.push(piece);
  }
  return found.filter((inner) => !RUNS_NOTHING.test(inner));
}
