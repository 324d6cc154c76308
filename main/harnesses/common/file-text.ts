/** The forms in which tools report files and changes to them. */
import { asCount, asObjects, asStrings } from '../../../shared/json.ts';

/** Unified diff text from hunks as the `diff` package structures them. Undefined when there is no valid hunk. */
export function patchFromHunks(hunks: unknown): string | undefined {
  const texts = asObjects(hunks).flatMap((hunk) => {
    const numbers = [hunk.oldStart, hunk.oldLines, hunk.newStart, hunk.newLines].map(asCount);
    if (numbers.includes(undefined)) return [];
    const [oldStart, oldLines, newStart, newLines] = numbers;
    return [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...asStrings(hunk.lines)];
  });
  return texts.length > 0 ? `${texts.join('\n')}\n` : undefined;
}

const TAB_OR_ARROW = /^ *(\d+)[\t→]/;

/**
 * The text of a listing whose lines are numbered from 1 without a gap; undefined for any other text.
 * `prefix` matches the start of a line and captures its number.
 */
export function withoutLineNumbers(listing: string, prefix: RegExp = TAB_OR_ARROW): string | undefined {
  const lines: string[] = [];
  for (const line of listing.replace(/\n+$/, '').split('\n')) {
    const match = prefix.exec(line);
    if (!match || Number(match[1]) !== lines.length + 1) return undefined;
    lines.push(line.slice(match[0].length));
  }
  return lines.join('\n');
}
