import type { FileEdit, Replacement } from '../../../shared/events.ts';

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const MOVE = '*** Move to: ';
const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/;

interface Section {
  readonly verb: string;
  readonly path: string;
  readonly lines: string[];
}

/**
 * Reads the `*** Begin Patch` format that OpenAI's models write. Text around the patch, such as a shell's
 * here-document, is ignored. Its hunks have no line numbers, so they become replacements and not a `patch`.
 */
export function parseApplyPatch(text: string): FileEdit[] {
  const start = text.indexOf(BEGIN);
  if (start < 0) return [];
  const sections: Section[] = [];
  for (const line of text.slice(start).split(/\r?\n/)) {
    if (line.trimEnd() === END) break;
    const [, verb, path] = FILE_HEADER.exec(line) ?? [];
    if (verb && path) sections.push({ verb, path: path.trim(), lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections.map(editOf);
}

/** The patch that makes one replacement, or that adds the file where there was nothing before. */
export function formatApplyPatch(path: string, { before, after }: Replacement): string {
  const marked = (mark: string, text: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => mark + line);
  const header = before === '' ? [`*** Add File: ${path}`] : [`*** Update File: ${path}`, '@@'];
  return [BEGIN, ...header, ...marked('-', before), ...marked('+', after), END, ''].join('\n');
}

function editOf({ verb, path, lines }: Section): FileEdit {
  if (verb === 'Delete') return { path, change: 'delete' };
  if (verb === 'Add') {
    const added = lines.filter((line) => line.startsWith('+'));
    return { path, change: 'write', contentAfter: added.map((line) => `${line.slice(1)}\n`).join('') };
  }
  const move = lines.find((line) => line.startsWith(MOVE));
  return {
    path,
    change: 'modify',
    ...(move && { movedTo: move.slice(MOVE.length).trim() }),
    replacements: hunksOf(lines).flatMap(replacementOf),
  };
}

function hunksOf(lines: readonly string[]): string[][] {
  // The first hunk may leave its `@@` out.
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith('@@')) hunks.push([]);
    else if (!line.startsWith('***')) hunks.at(-1)?.push(line);
  }
  return hunks;
}

function replacementOf(hunk: readonly string[]): Replacement[] {
  if (!hunk.some((line) => line.startsWith('+') || line.startsWith('-'))) return [];
  // A bare empty line is context inside a hunk, and only a separator at its end.
  const lines = hunk.slice(0, hunk.findLastIndex((line) => line !== '') + 1);
  const without = (mark: string): string =>
    lines
      .filter((line) => !line.startsWith(mark))
      .map((line) => line.slice(1))
      .join('\n');
  return [{ before: without('+'), after: without('-') }];
}
