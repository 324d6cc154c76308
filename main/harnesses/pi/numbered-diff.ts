const LINE = /^([ +-]) *(\d+)(?:[ |](.*))?$/s;

interface Hunk {
  readonly lines: string[];
  /** What the hunks before it added, less what they removed. */
  readonly shift: number;
  readonly oldStart: number;
  oldLines: number;
  newLines: number;
}

/**
 * Unified hunks from the diff that is kept for display, in which added lines carry their new number and all others
 * their old one. Undefined where the numbers do not bear that out.
 */
export function patchFromNumberedDiff(diff: string): string | undefined {
  const hunks: Hunk[] = [];
  let hunk: Hunk | undefined;
  let shift = 0;
  for (const line of diff.split('\n')) {
    const [, mark, number, text = ''] = LINE.exec(line) ?? [];
    if (!mark) {
      hunk = undefined;
      continue;
    }
    if (!hunk) {
      hunk = { lines: [], shift, oldStart: Number(number) - (mark === '+' ? shift : 0), oldLines: 0, newLines: 0 };
      hunks.push(hunk);
    }
    if (Number(number) !== hunk.oldStart + (mark === '+' ? hunk.shift + hunk.newLines : hunk.oldLines))
      return undefined;
    hunk.lines.push(mark + text);
    if (mark !== '+') hunk.oldLines++;
    if (mark !== '-') hunk.newLines++;
    shift = hunk.shift + hunk.newLines - hunk.oldLines;
  }
  return hunks.map(format).join('') || undefined;
}

function format({ lines, shift, oldStart, oldLines, newLines }: Hunk): string {
  // An empty range is named by the line before it.
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  return `@@ -${range(oldStart, oldLines)} +${range(oldStart + shift, newLines)} @@\n${lines.join('\n')}\n`;
}
