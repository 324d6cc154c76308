import type { AttemptChange, Place } from '../../../shared/audit.ts';
import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import { baseName, oneLine, relativeTo } from '../../../shared/text.ts';

/** An edit as the lines that it took out and put in, trimmed. */
export interface Change {
  readonly path: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
  /** The file's whole content afterwards, where the edit set it. */
  readonly content: string | null;
  readonly deleted: boolean;
  readonly place: Place;
}

export function changesOf(tool: ToolCall, place: Place, cwd: string | null): Change[] {
  const named: FileEdit[] = tool.action === 'edit' && tool.path ? [{ path: tool.path, change: 'modify' }] : [];
  return (tool.edits?.length ? tool.edits : named).map((edit) => {
    const { before, after } = sidesOf(edit);
    const [had, has] = [new Set(before), new Set(after)];
    return {
      path: relativeTo(cwd, edit.movedTo ?? edit.path),
      removed: before.filter((line) => !has.has(line)),
      added: after.filter((line) => !had.has(line)),
      content: edit.change === 'write' ? (edit.contentAfter ?? null) : null,
      deleted: edit.change === 'delete',
      place,
    };
  });
}

function sidesOf({ replacements, patch, contentBefore, contentAfter }: FileEdit): {
  before: string[];
  after: string[];
} {
  if (replacements?.length) {
    return {
      before: replacements.flatMap(({ before }) => linesOf(before)),
      after: replacements.flatMap(({ after }) => linesOf(after)),
    };
  }
  if (!patch) return { before: linesOf(contentBefore ?? ''), after: linesOf(contentAfter ?? '') };
  const signed = (sign: string): string[] =>
    patch.split('\n').flatMap((line) => (line.startsWith(sign) ? linesOf(line.slice(1)) : []));
  return { before: signed('-'), after: signed('+') };
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

/** Whether a later edit of the same file takes out most of what a change put in, or puts back what it only took out. */
export function undoes(later: Change, change: Change): boolean {
  if (later.deleted) return true;
  const most = (lines: readonly string[], test: (line: string) => boolean): boolean =>
    lines.filter(test).length > lines.length / 2;
  // A replacement can be part of a line, so either text may hold the other.
  const among = (lines: readonly string[], line: string): boolean =>
    lines.some((other) => other.includes(line) || (other.length >= line.length / 4 && line.includes(other)));
  const { content } = later;
  if (change.added.length === 0) return most(change.removed, (line) => later.added.includes(line));
  if (content !== null) return most(change.added, (line) => !content.includes(line));
  return most(change.added, (line) => among(later.removed, line) && !later.added.some((other) => other.includes(line)));
}

/** Prose breaks no build, unless the failure names the file. */
export function couldBreak({ path }: Change, output: string): boolean {
  return !/\.(?:md|txt|rst|adoc)$/i.test(path) || output.includes(baseName(path));
}

export function summarise({ path, removed, added, place }: Change): AttemptChange {
  const first = (lines: readonly string[]): string | null => {
    const line = lines.find((text) => !/^(?:\/\/|\/?\*|#|import\b)/.test(text)) ?? lines[0];
    return line === undefined ? null : oneLine(line, 160);
  };
  return { path, removed: first(removed), added: first(added), place };
}
