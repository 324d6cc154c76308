import { type Command, InvalidArgumentError } from 'commander';
import { periodStart, relativeDay } from '../../shared/periods.ts';

export interface GlobalOptions {
  readonly home?: string;
  readonly dataDir?: string;
  readonly demo?: boolean;
  readonly json?: boolean;
}

/** Loads a command's code only when it runs: start-up time is the command line's speed. */
export function lazily<Options extends GlobalOptions>(
  load: () => Promise<{ run(options: Options, ...args: string[]): Promise<void> }>,
): (this: Command) => Promise<void> {
  return async function () {
    await (await load()).run(this.optsWithGlobals() as Options, ...this.args);
  };
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

/** For an option that can be repeated, or given as `3,4,7`. */
export function numberList(text: string, earlier: readonly number[] = []): number[] {
  return [...earlier, ...text.split(',').map(wholeNumber(1))];
}

function localMidnight(text: string, daysLater: number): number {
  const relative = relativeDay(text, Date.now());
  if (relative !== undefined) return periodStart('day', relative, daysLater);
  const [year = 0, month = 0, day = 0] = /^\d{4}-\d{2}-\d{2}$/.test(text) ? text.split('-').map(Number) : [];
  const date = new Date(year, month - 1, day);
  if (date.getMonth() !== month - 1)
    throw new InvalidArgumentError('Expected a date such as 2026-01-24, yesterday or 7d.');
  return new Date(year, month - 1, day + daysLater).getTime();
}

export function startOfDay(text: string): number {
  return localMidnight(text, 0);
}

export function endOfDay(text: string): number {
  return localMidnight(text, 1);
}

/** Undefined for standard output, which `-` names as well. */
export function outputFile(out: string | undefined): string | undefined {
  return out === '-' ? undefined : out;
}
