import { plural } from '../../shared/format.ts';
import { shrunkPaths } from '../engine/archive/shrunk.ts';
import type { Context } from '../engine/context.ts';
import { warn } from './output.ts';

/** A command that only reads would otherwise show less than before, with no word of the copy. */
export function warnOfShrunkFiles(context: Context): void {
  if (context.locations.archiveOff) return;
  const [first, ...others] = shrunkPaths(context);
  if (!first || context.settings().archive.enabled === false) return;
  const files = others.length > 0 ? `${first} and ${plural(others.length, 'other file')}` : first;
  warn(`The archive holds more than is now in ${files}. \`carryover index\` brings back what was lost.`);
}
