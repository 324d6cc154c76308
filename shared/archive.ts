import { formatCount, localClock, localDay, plural } from './format.ts';
import type { Session } from './sessions.ts';
import { oneLine } from './text.ts';

const DEPENDENTS_NAMED = 5;

export interface ArchiveSettings {
  /** Null until the user has answered. */
  readonly enabled: boolean | null;
  readonly excludedHarnesses: readonly string[];
  readonly excludedProjects: readonly string[];
  /** Sessions idle for longer are not copied. */
  readonly maxAgeDays: number | null;
  readonly maxGigabytes: number;
}

export interface ArchiveStatus {
  readonly path: string;
  readonly bytes: number;
  readonly settings: ArchiveSettings;
  /** `CARRYOVER_ARCHIVE=off` overrules the settings. */
  readonly offByEnvironment: boolean;
  /** Listed sessions that have a copy. Copies from a folder that is no longer read stay, but are not counted. */
  readonly kept: number;
  /** Of those, the ones that only the archive has. */
  readonly recovered: number;
  /** Sessions without an up-to-date copy because the archive has reached its cap. */
  readonly overCap: number;
  /** Earlier archives that were found damaged and set aside. */
  readonly damaged: readonly string[];
}

/** A harness that deletes its sessions by age. */
export interface Expiry {
  readonly harness: string;
  readonly settingsPath: string;
  readonly days: number;
  /** Sessions that it will have deleted a week from now. */
  readonly dueSoon: number;
  /** The setting as we would write it, to keep them for ten years. */
  readonly offer: string;
}

export interface Restored {
  readonly written: readonly string[];
  /** Side files that exist with other content, and were left as they are. */
  readonly skipped: readonly string[];
  /** That its base is gone or the copy ends early, or what the user must do to keep the harness from deleting it again. */
  readonly warning?: string;
  /** Its history begins in a session that could not be put back with it. */
  readonly lacksBase?: true;
}

export interface Forgetting {
  /** The session with its subagents, its earlier versions and whatever cannot be parted from it. */
  readonly sessions: readonly { readonly id: string; readonly title: string }[];
  /** The harness's own files, which are not touched. */
  readonly remainingFiles: readonly string[];
  /** Other sessions in the same file, whose copy goes too since it holds this one's text. */
  readonly unprotected: number;
  /** Its forks, which stay. */
  readonly forks: number;
  /** Of those, the continuations. */
  readonly continuations: number;
  /** Sessions that stay but lose their beginning, since they only point at the history that goes. */
  readonly dependents: readonly Pick<Session, 'id' | 'title' | 'parentId' | 'relation'>[];
  /** Archives that were set aside, which are never changed. */
  readonly damagedArchives: readonly string[];
}

/** What else the user should know before, and after, a session is forgotten. */
export function forgettingNotes({
  sessions,
  remainingFiles,
  unprotected,
  forks,
  continuations,
  dependents,
  damagedArchives,
}: Forgetting): string[] {
  const staying = [
    forks > continuations && plural(forks - continuations, 'fork'),
    continuations > 0 && plural(continuations, 'continuation'),
  ].filter(Boolean);
  const pointing = dependents.filter(({ parentId }) => parentId === sessions[0]?.id).length;
  const withCopies = forks > pointing ? ', with any history that was copied there' : '';
  return [
    ...remainingFiles.map((path) => `The harness's own file remains, and Carryover does not touch it: ${path}`),
    ...(unprotected > 0
      ? [`That file also holds ${plural(unprotected, 'other session')}, of which no copy can be kept from now on.`]
      : []),
    ...(forks > 0 ? [`${staying.join(' and ')} of it will stay${withCopies}.`] : []),
    ...damagedArchives.map((path) => `A damaged archive may still hold a copy, and is yours to delete: ${path}`),
  ];
}

/** What the sessions that stay lose by it, if anything. */
export function forgettingLoss({ dependents, remainingFiles }: Forgetting): string | undefined {
  if (dependents.length === 0) return undefined;
  const names = dependents
    .slice(0, DEPENDENTS_NAMED)
    .map(({ id, title }) => `“${oneLine(title, 60)}” (${id.slice(0, 8)})`);
  if (dependents.length > names.length) names.push(`and ${formatCount(dependents.length - names.length)} more`);
  const [begin, have, their] = dependents.length === 1 ? ['begins', 'has', 'its'] : ['begin', 'have', 'their'];
  const needsFile = remainingFiles.length === 0 && dependents.some(({ relation }) => relation !== 'continuation');
  return [
    `${plural(dependents.length, 'session')} ${begin} in this history and ${have} no copy of it: ${names.join(', ')}.`,
    `The requests and rules given here go from ${their} batons and drop reports.`,
    ...(needsFile ? ['With no file of this one to restore, resuming can fail too.'] : []),
  ].join(' ');
}

/** To follow a count of the archive's sessions. */
export function ofWhichRecovered(recovered: number): string {
  if (recovered === 0) return '';
  return `, of which ${formatCount(recovered)} ${recovered === 1 ? 'exists' : 'exist'} nowhere else`;
}

export function describeOverCap(overCap: number): string {
  return `${plural(overCap, 'session')} ${overCap === 1 ? 'has' : 'have'} no copy, or an outdated one`;
}

export function describeShortCopy(
  { copiedAt, seenUntil }: NonNullable<Session['copyEndsEarly']>,
  copy = 'The copy',
): string {
  const time = (iso: string): string => `${localDay(Date.parse(iso))} ${localClock(Date.parse(iso))}`;
  // Lines can reach a file long after their time, as from another machine.
  const until = seenUntil && seenUntil > copiedAt ? ` until at least ${time(seenUntil)}` : '';
  return `${copy} ends early. It was made at ${time(copiedAt)}; the session went on${until}, and that part was not copied.`;
}

export function describeDamaged(path: string): string {
  return `A damaged archive was set aside as ${path}. Sessions that only it had are not listed.`;
}
