import { once } from 'node:events';
import { stripVTControlCharacters, styleText } from 'node:util';
import { toJson } from '../../shared/json.ts';
import type { Problem } from '../../shared/records.ts';
import { plainText } from '../../shared/text.ts';

type Style = Parameters<typeof styleText>[0];

const COLOURED = process.stdout.isTTY && process.stdout.hasColors();
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu;

/** Text from a session goes to a terminal only through this, which takes its escape sequences out. */
export function paint(text: string, style?: Style): string {
  return COLOURED && style ? styleText(style, plainText(text)) : plainText(text);
}

let hasWritten = false;

export function hasBegunOutput(): boolean {
  return hasWritten;
}

/** Waits for a slow reader, so that a long output is never held in memory. */
export async function write(text: string): Promise<void> {
  hasWritten = true;
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function print(...lines: string[]): Promise<void> {
  return write(`${lines.join('\n')}\n`);
}

export { toJson };

/** Times are written as `show --json` writes them. */
export function withIsoTimes(report: object): unknown {
  const asIso = (key: string, value: unknown): unknown =>
    key === 'at' && typeof value === 'number' ? new Date(value).toISOString() : value;
  return JSON.parse(JSON.stringify(report, asIso));
}

export function printJson(value: unknown): Promise<void> {
  return print(toJson(value, 2));
}

export function warn(message: string): void {
  process.stderr.write(`${plainText(message)}\n`);
}

export function describeProblem({ path, line, message }: Problem): string {
  return `${path}${line === undefined ? '' : `:${line}`}: ${message}`;
}

export interface Column {
  readonly title: string;
  readonly figures?: boolean;
}

/** A pipe has no limit. */
export function outputWidth(): number {
  return process.stdout.columns || Number.POSITIVE_INFINITY;
}

export function widthOf(cell: string): number {
  const text = stripVTControlCharacters(cell).normalize();
  return [...text].length + (text.match(WIDE)?.length ?? 0);
}

/** Cells must already have been through `paint`. */
export function table(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  const all = [columns.map(({ title }) => paint(title, 'dim')), ...rows];
  const widths = columns.map((_, at) => all.reduce((widest, row) => Math.max(widest, widthOf(row[at] ?? '')), 0));
  const pad = (cell: string, at: number): string => {
    const space = ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
    return columns[at]?.figures ? space + cell : cell + space;
  };
  return all.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Leaves out the `spare` columns, in their order, while the table is wider than the terminal. */
export function fittedTable(
  columns: readonly Column[],
  rows: readonly (readonly string[])[],
  [spare, ...others]: readonly string[],
): string {
  const text = table(columns, rows);
  const room = outputWidth();
  if (spare === undefined || text.split('\n').every((line) => widthOf(line) <= room)) return text;
  const isKept = (_cell: unknown, at: number): boolean => columns[at]?.title !== spare;
  return fittedTable(
    columns.filter(isKept),
    rows.map((row) => row.filter(isKept)),
    others,
  );
}
