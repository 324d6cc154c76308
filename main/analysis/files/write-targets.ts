/** Whether a word of a command stands for a file. */
import { isWithin } from '../attempts/commands.ts';

export interface Target {
  /** A file, a folder or a pattern; `.` stands for any. */
  readonly target: string;
  /** What lies under it, should it be a folder, is not meant. */
  readonly isFile?: boolean;
}

export const VARIABLE = /[$`{]/;
const PATTERN = /[*?[]/;

function stepsOf(target: string): string[] {
  return target.split(/[\\/]/).filter((step) => !/^(?:\.{0,2}|~)$/.test(step));
}

/** Errs towards yes: the folder in which the command ran may not be known, nor are its variables. */
export function mayBeTarget(path: string, { target, isFile }: Target): boolean {
  if (VARIABLE.test(target)) return true;
  const steps = stepsOf(target);
  if (!PATTERN.test(target)) {
    if (isFile && steps.at(-1) !== stepsOf(path).at(-1)) return false;
    return steps.length === 0 || isWithin(path, steps.join('/'));
  }
  const literals = target.replace(/\[[^\]]*\]/g, '*').split(/[*?\\/]/);
  return literals.every((literal) => /^(?:\.*|~)$/.test(literal) || path.includes(literal));
}

/** Of a target that may be the file: whether it spells out the file, a folder of its or a pattern for it. */
export function namesFile(target: string): boolean {
  return !VARIABLE.test(target) && stepsOf(target).length > 0;
}
