import { structuredPatch } from 'diff';
import type { FileEdit } from '../../../shared/events.ts';
import { type Change, changesOf, undoes } from '../../analysis/attempts/changes.ts';
import { discardedPaths, isWithin } from '../../analysis/attempts/commands.ts';
import { placeOf } from '../../analysis/identity.ts';
import type { Reading } from '../reading.ts';

export interface StandingEdit {
  readonly change: Change;
  readonly edit: FileEdit | undefined;
}

const EDITS = 24;
/** Comparing two unlike files takes quadratic time. */
const MOST_CHANGED_LINES = 400;

/** The latest edits that nothing later undid, oldest first. */
export function standingEdits({ history, cwd }: Reading): StandingEdit[] {
  const standing: StandingEdit[] = [];
  const later: Change[] = [];
  const discarded: string[] = [];
  for (const event of history.toReversed()) {
    if (standing.length >= EDITS) break;
    if (event.kind !== 'tool' || event.tool.outcome === 'failed') continue;
    const changes = changesOf(event.tool, placeOf(event), cwd);
    const stands = ({ change }: StandingEdit): boolean =>
      !discarded.some((target) => isWithin(change.path, target)) &&
      !later.some((next) => next.path === change.path && undoes(next, change));
    standing.unshift(...changes.map((change, at) => ({ change, edit: event.tool.edits?.[at] })).filter(stands));
    later.push(...changes);
    discarded.push(...discardedPaths(event.tool.command ?? ''));
  }
  return standing;
}

function hunksBetween(before: string, after: string): string {
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const patch = structuredPatch('', '', ended(before), ended(after), '', '', {
    context: 1,
    maxEditLength: MOST_CHANGED_LINES,
  });
  const hunks = patch?.hunks.map(({ lines }) => lines);
  return (hunks ?? [after.replace(/^/gm, '+').split('\n')]).map((lines) => `@@\n${lines.join('\n')}`).join('\n');
}

/** Empty where the store names the file and no more. */
export function diffOf({ patch, replacements, contentBefore, contentAfter }: FileEdit): string {
  if (patch) return patch;
  if (replacements?.length) return replacements.map(({ before, after }) => hunksBetween(before, after)).join('\n');
  return contentAfter === undefined ? '' : hunksBetween(contentBefore ?? '', contentAfter);
}
