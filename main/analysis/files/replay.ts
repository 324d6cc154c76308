import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import type { FileEdit, Replacement } from '../../../shared/events.ts';

export type Direction = 'forwards' | 'backwards';

/** `misfit`: the content is not what the edit was made on. `unclear`: the record allows several results. */
export type Replayed = { readonly content: string } | { readonly failure: 'misfit' | 'unclear' };

const MISFIT: Replayed = { failure: 'misfit' };
const UNCLEAR: Replayed = { failure: 'unclear' };

function replaceIn(content: string, { before, after, all }: Replacement, direction: Direction): Replayed {
  const [from, to] = direction === 'forwards' ? [before, after] : [after, before];
  if (from === '') return content === '' ? { content: to } : UNCLEAR;
  // Harnesses differ in whether they convert line ends to the file's.
  if (content.includes('\r\n') && /(?<!\r)\n/.test(from + to)) return UNCLEAR;
  const at = content.indexOf(from);
  if (at < 0) return MISFIT;
  // They also differ in whether deleting a text takes the line break after it too.
  if (to === '' && !from.endsWith('\n') && content.includes(`${from}\n`)) return UNCLEAR;
  if (all && direction === 'forwards') return { content: content.split(from).join(to) };
  if (content.includes(from, at + 1)) return UNCLEAR;
  return { content: content.slice(0, at) + to + content.slice(at + from.length) };
}

function byReplacements(content: string, replacements: readonly Replacement[], direction: Direction): Replayed {
  let result: Replayed = replacements.length > 0 ? { content } : UNCLEAR;
  for (const replacement of direction === 'forwards' ? replacements : replacements.toReversed()) {
    if ('content' in result) result = replaceIn(result.content, replacement, direction);
  }
  return result;
}

function parsed(hunks: string): StructuredPatch | undefined {
  try {
    return parsePatch(`--- a\n+++ b\n${hunks}`)[0];
  } catch {
    return undefined;
  }
}

/** The library would look for a hunk elsewhere, but lines that have moved prove that the content is not the file's. */
function fitsInPlace(content: string, { hunks }: StructuredPatch): boolean {
  const lines = content.split(/\r?\n/);
  return hunks.every((hunk) =>
    hunk.lines
      .filter((line) => !/^[+\\]/.test(line))
      .every((line, at) => line.slice(1).replace(/\r$/, '') === lines[hunk.oldStart - 1 + at]),
  );
}

function byPatch(content: string, hunks: string, direction: Direction): Replayed {
  const stated = parsed(hunks);
  if (!stated?.hunks.length) return UNCLEAR;
  const patch = direction === 'forwards' ? stated : reversePatch(stated);
  const result = fitsInPlace(content, patch) && applyPatch(content, patch);
  return result === false ? MISFIT : { content: result };
}

/** Makes or undoes an edit, only where there is exactly one way to. */
export function replay(content: string, { replacements = [], patch }: FileEdit, direction: Direction): Replayed {
  // Replacements first: some harnesses store their patches for display, with tabs turned into spaces.
  const replaced = byReplacements(content, replacements, direction);
  return 'content' in replaced || !patch ? replaced : byPatch(content, patch, direction);
}
