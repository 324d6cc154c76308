import { lastAtOrBefore } from '../../../shared/sorted.ts';
import { UNPRINTED } from '../../../shared/text.ts';

/**
 * All that is taken out before a text is shown, which would join a secret's halves again; colour codes as JSON writes
 * them; and JSON's escapes of white space and quotes. A CR before a line feed joins nothing, and is not worth a second scan.
 */
const CLUTTER = new RegExp(
  String.raw`(?!\r\n)(?:${UNPRINTED})|\\{1,8}u001b\[[\d;]*[mK]|\\{1,4}([nrt])|\\{1,7}(?=")`,
  'g',
);

/** From `from` on, the text as read is `by` characters behind the original. */
interface Shift {
  readonly from: number;
  readonly by: number;
}

export interface Reading {
  readonly text: string;
  /** Where a character of `text` stands in the original. */
  originOf(offset: number): number;
}

/** The text as a person reads it, where that differs: the `n` of `\n` before a token hides the token's start. */
export function asRead(original: string): Reading | undefined {
  const shifts: Shift[] = [];
  const text = original.replace(CLUTTER, (match: string, space: string | undefined, at: number) => {
    const kept = space === undefined ? '' : space === 't' ? '\t' : '\n';
    const before = shifts.at(-1)?.by ?? 0;
    shifts.push({ from: at - before + kept.length, by: before + match.length - kept.length });
    return kept;
  });
  if (shifts.length === 0) return undefined;
  // A megabyte of quoted JSON has a shift for every quote.
  const shiftAt = (offset: number): number => shifts[lastAtOrBefore(shifts, offset, ({ from }) => from)]?.by ?? 0;
  return { text, originOf: (offset) => offset + shiftAt(offset) };
}
