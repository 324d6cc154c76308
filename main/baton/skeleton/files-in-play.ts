import type { Place } from '../../../shared/audit.ts';
import { baseName } from '../../../shared/text.ts';
import { isWithin } from '../../analysis/attempts/commands.ts';
import { placeOf } from '../../analysis/identity.ts';
import type { Reading } from '../reading.ts';
import type { WorkingTree } from '../tree/git.ts';
import { type ProjectFile, readProjectFile } from '../tree/project-files.ts';
import { type StandingEdit, standingEdits } from '../tree/transcript-edits.ts';
import { languageOf } from './languages.ts';
import { type CodeSymbol, type Outline, outlineOf } from './outline.ts';
import { type StackFrame, stackFrames } from './stack-frames.ts';

export interface FileInPlay extends ProjectFile, Outline {
  readonly language: string;
  /** The symbols that were changed or that a stack trace names. */
  readonly whole: ReadonlySet<CodeSymbol>;
  readonly place: Place;
  /** The session read it and no more. */
  readonly onlyRead: boolean;
}

interface Mention {
  readonly path: string;
  readonly place: Place;
  readonly onlyRead: boolean;
}

const FILES = 6;
const MENTIONS = 100;
const DEPENDENCY = /(?:^|\/)(?:node_modules|site-packages|vendor|\.git)\//;
/** A shorter line is too common to tell where an edit went. */
const TELLING_LENGTH = 8;

/** The source files of the project that fail, were edited or were read, the most pressing first. */
export async function filesInPlay(
  folder: string,
  reading: Reading,
  pendingTree: Promise<WorkingTree>,
): Promise<FileInPlay[]> {
  const frames = unresolvedFrames(reading);
  const edits = standingEdits(reading);
  const files = await outlined(folder, mentionsOf(reading, frames));
  const tree = await pendingTree;
  const diffs = ('diffs' in tree && tree.diffs) || [];
  return files.map((file) => {
    const traced = frames.filter((frame) => baseName(frame.path) === baseName(file.path));
    const lines = [
      ...changedLines(diffs.find((diff) => diff.path === file.path)?.hunks ?? ''),
      ...editedLines(file, edits),
      ...traced.map(({ line }) => line),
    ];
    const isWhole = ({ name, startLine, endLine }: CodeSymbol): boolean =>
      lines.some((line) => line >= startLine && line <= endLine) || traced.some(({ words }) => words.includes(name));
    return { ...file, whole: new Set(file.symbols.filter(isWhole)) };
  });
}

async function outlined(folder: string, mentions: readonly Mention[]): Promise<Omit<FileInPlay, 'whole'>[]> {
  const files: Omit<FileInPlay, 'whole'>[] = [];
  for (const { path, place, onlyRead } of mentions) {
    const language = languageOf(path);
    const file = language && readProjectFile(folder, path);
    if (!language || !file || DEPENDENCY.test(file.path) || files.some((known) => known.path === file.path)) continue;
    files.push({ ...file, ...(await outlineOf(file.content, language)), language: language.name, place, onlyRead });
    if (files.length === FILES) break;
  }
  return files;
}

function unresolvedFrames({ work, history, positionOf }: Reading): (StackFrame & { place: Place })[] {
  return work.attempts
    .filter(({ outcome }) => outcome === 'unresolved')
    .flatMap(({ place }) => {
      const output = history[positionOf(place)]?.text;
      return stackFrames(output ?? '').map((frame) => ({ ...frame, place }));
    });
}

function mentionsOf({ history }: Reading, frames: readonly Omit<Mention, 'onlyRead'>[]): Mention[] {
  const touched = history.toReversed().flatMap((event) => {
    if (event.kind !== 'tool' || (event.tool.action !== 'edit' && event.tool.action !== 'read')) return [];
    const { action, path, edits } = event.tool;
    const paths = edits?.length ? edits.map((edit) => edit.movedTo ?? edit.path) : path ? [path] : [];
    return paths.map((one) => ({ path: one, place: placeOf(event), onlyRead: action === 'read' }));
  });
  const recent = touched.slice(0, MENTIONS);
  return [
    ...frames.map(({ path, place }) => ({ path, place, onlyRead: false })),
    ...recent.filter(({ onlyRead }) => !onlyRead),
    ...recent.filter(({ onlyRead }) => onlyRead),
  ];
}

/** The lines of the new file at which hunks add or remove something. */
function changedLines(hunks: string): number[] {
  const changed: number[] = [];
  let next = 0;
  for (const line of hunks.split('\n')) {
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
    if (start) next = Number(start);
    else if (/^[+-]/.test(line)) changed.push(next);
    if (/^[+ ]/.test(line)) next += 1;
  }
  return changed;
}

/** Git's diff lacks what is committed or untracked, so the transcript's edits are looked for in the file. */
function editedLines({ path, content }: ProjectFile, edits: readonly StandingEdit[]): number[] {
  return edits
    .filter(({ change }) => isWithin(change.path, path))
    .flatMap(({ change }) => change.added)
    .flatMap((added) => {
      const at = added.length >= TELLING_LENGTH ? content.indexOf(added) : -1;
      return at >= 0 && at === content.lastIndexOf(added) ? [content.slice(0, at).split('\n').length] : [];
    });
}
