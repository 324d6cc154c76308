import { structuredPatch } from 'diff';
import type { FileEdit } from './events.ts';
import { plainText } from './text.ts';

export interface DiffLine {
  /** A gap stands between two hunks. */
  readonly kind: 'added' | 'removed' | 'same' | 'gap';
  readonly text: string;
  /** In the old file for a removed line, else in the new. Null where the store does not say. */
  readonly number: number | null;
}

const GAP: DiffLine = { kind: 'gap', text: '', number: null };
const CONTEXT_LINES = 3;
/** Comparing takes time with the square of this. */
const MAX_CHANGED_LINES = 1000;

function hunkLines(lines: readonly string[], start?: { readonly old: number; readonly new: number }): DiffLine[] {
  const next = { old: 0, new: 0, ...start };
  return lines.flatMap((line): DiffLine[] => {
    if (line.startsWith('\\')) return [];
    const kind = line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'same';
    const number = kind === 'removed' ? next.old : next.new;
    if (kind !== 'added') next.old++;
    if (kind !== 'removed') next.new++;
    return [{ kind, text: plainText(line.slice(1)), number: start ? number : null }];
  });
}

function withGaps(hunks: readonly DiffLine[][]): DiffLine[] {
  return hunks.filter((hunk) => hunk.length > 0).flatMap((hunk, at) => (at === 0 ? hunk : [GAP, ...hunk]));
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** Not the library's parser, which refuses a hunk whose stated length is off, as models' often are. */
function fromPatch(patch: string): DiffLine[] {
  const hunks = patch.split(/^(?=@@)/m).map((hunk) => {
    const [header = '', ...lines] = linesOf(hunk);
    const starts = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(header);
    return hunkLines(lines, starts ? { old: Number(starts[1]), new: Number(starts[2]) } : undefined);
  });
  return withGaps(hunks);
}

function fromTexts(before: string, after: string, isWholeFile: boolean): DiffLine[] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const ended = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch('', '', ended(old), ended(fresh), '', '', options)?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)] },
  ];
  return withGaps(
    hunks.map(({ lines, oldStart, newStart }) =>
      hunkLines(lines, isWholeFile ? { old: oldStart, new: newStart } : undefined),
    ),
  );
}

/** From the most exact form that the store gives. Empty when it gives none. */
export function diffLines({ patch, contentBefore, contentAfter, replacements, change }: FileEdit): DiffLine[] {
  if (patch) return fromPatch(patch);
  if (contentBefore !== undefined && contentAfter !== undefined) return fromTexts(contentBefore, contentAfter, true);
  if (replacements?.length) return withGaps(replacements.map(({ before, after }) => fromTexts(before, after, false)));
  if (change === 'delete') return fromTexts(contentBefore ?? '', '', true);
  return change === 'write' ? fromTexts('', contentAfter ?? '', true) : [];
}
