import type { LineRange } from './events.ts';

/** An empty last line can lose the tab after its number. */
const MARGIN = /^ *(\d+)(?:[\t→]|$)/;

/** The lines of a file that a read's text holds. Undefined where the text is not as the range says. */
export function linesIn(text: string, { first, count, isNumbered }: LineRange): string[] | undefined {
  const lines = text.split('\n', count);
  if (lines.length < count) return undefined;
  if (!isNumbered) return lines;
  const isInOrder = lines.every((line, at) => Number(MARGIN.exec(line)?.[1]) === first + at);
  return isInOrder ? lines.map((line) => line.replace(MARGIN, '')) : undefined;
}
