/** Finds a file's change in the model's message, in any of Aider's edit formats. */
import type { FileEdit, Replacement } from '../../../shared/events.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { searchReplaceBlocks } from '../common/search-replace.ts';

const FENCE = /^(`{3,}|<\/?(source|code|pre|codeblock|sourcecode)>)/;

export function editsTo(path: string, message: string): FileEdit[] {
  const lines = message.split('\n');
  const blocks = searchReplaceBlocks(lines);
  if (blocks.length > 0) {
    // A block without a name of its own is for the file of the block before it.
    let owner: string | undefined;
    const replacements = blocks.flatMap(({ line, before, after }) => {
      owner = nameAbove(lines, line) ?? owner;
      return owner && isSameFile(owner, path) ? [{ before, after }] : [];
    });
    return modification(path, replacements);
  }
  const patched = parseApplyPatch(message).filter((edit) => isSameFile(edit.path, path));
  if (patched.length > 0) return patched;
  const hunks = diffReplacements(lines, path);
  return hunks.length > 0 ? modification(path, hunks) : wholeFile(lines, path);
}

function modification(path: string, replacements: readonly Replacement[]): FileEdit[] {
  return replacements.length > 0 ? [{ path, change: 'modify', replacements }] : [];
}

function bareName(line: string): string {
  return line.replace(/^[#*`\s]+|[*`:\s]+$/g, '');
}

/** The name stands above the fence, or just inside it. */
function nameAbove(lines: readonly string[], at: number): string | undefined {
  const line = lines.slice(Math.max(0, at - 3), at).findLast((text) => !FENCE.test(text));
  const name = bareName(line ?? '');
  return name === '' || name.endsWith(' REPLACE') || (/\s/.test(name) && !/\.\w+$/.test(name)) ? undefined : name;
}

function isSameFile(named: string, path: string): boolean {
  const [a, b] = [`/${named.replaceAll('\\', '/')}`, `/${path.replaceAll('\\', '/')}`];
  return a.endsWith(b) || b.endsWith(a);
}

/** The model is told to leave line numbers out of its diffs, so the hunks make no true patch. */
function diffReplacements(lines: readonly string[], path: string): Replacement[] {
  const hunks: string[][] = [];
  let inFile = false;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('+++ ') && lines[index - 1]?.startsWith('--- '))
      inFile = isSameFile(line.slice(4).trim(), path);
    else if (FENCE.test(line) || (line.startsWith('--- ') && lines[index + 1]?.startsWith('+++ '))) inFile = false;
    else if (inFile && line.startsWith('@@')) hunks.push([]);
    else if (inFile) hunks.at(-1)?.push(line);
  }
  const side = (hunk: readonly string[], other: string): string =>
    hunk.flatMap((line) => (line.startsWith(other) ? [] : line.slice(1))).join('\n');
  return hunks.map((hunk) => ({ before: side(hunk, '+'), after: side(hunk, '-') }));
}

function wholeFile(lines: readonly string[], path: string): FileEdit[] {
  const start = lines.findIndex(
    (line, at) => FENCE.test(line) && isSameFile(bareName(lines[at - 1] ?? '') || '?', path),
  );
  const opening = FENCE.exec(lines[start] ?? '')?.[0];
  const closing = opening?.replace('<', '</');
  const end = lines.findIndex((line, at) => at > start && line.trimEnd() === closing);
  if (start < 0 || end < 0) return [];
  const content = lines.slice(start + 1, end).map((line) => `${line}\n`);
  return [{ path, change: 'write', contentAfter: content.join('') }];
}
