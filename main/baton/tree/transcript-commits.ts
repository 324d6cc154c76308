import type { Place } from '../../../shared/audit.ts';
import { simpleCommands } from '../../analysis/attempts/commands.ts';
import { placeOf } from '../../analysis/identity.ts';
import type { Reading } from '../reading.ts';

export interface Commit {
  readonly subject: string;
  /** As git reported it, where the output shows that. */
  readonly branch: string | undefined;
  readonly place: Place;
}

const REPORT = /^\[(?:detached HEAD|(\S+))(?: \(root-commit\))? [0-9a-f]{7,}\] (.+)$/m;

/** The commits that the agent made, oldest first. They tell what is already done. */
export function commitsMade({ history }: Reading): Commit[] {
  return history.flatMap((event) => {
    if (event.kind !== 'tool' || event.tool.outcome !== 'ok' || !event.tool.command?.includes('commit')) return [];
    const words = simpleCommands(event.tool.command).find(([program, verb]) => program === 'git' && verb === 'commit');
    const [, branch, reported] = REPORT.exec(event.text) ?? [];
    const message = words?.find((_word, at) => /^-a?m$/.test(words[at - 1] ?? ''))?.split('\n')[0];
    const subject = reported ?? (message?.startsWith('$(') ? undefined : message);
    return words && subject ? [{ subject, branch, place: placeOf(event) }] : [];
  });
}
