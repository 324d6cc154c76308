import type { Digest } from '../../../shared/checkpoints.ts';
import type { EventBody, SessionEvent } from '../../../shared/events.ts';
import { activityOf, isWork, pathsEditedBy } from './activity.ts';

/** A rewind undoes all from some event to the end, so the last event that the digest had seen tells. */
export function isRewound({ checkpoint: { activeAt } }: Digest, events: readonly SessionEvent[]): boolean {
  const wasSeen = (event: EventBody): boolean =>
    (event.kind === 'prompt' || isWork(event)) && event.at !== null && activeAt !== null && event.at <= activeAt;
  return events.findLast(wasSeen)?.abandoned === true;
}

/** A digest less what it has from the abandoned among `events`. What they had ended is gone, so it is partial. */
export function withoutRewound(digest: Digest, events: readonly SessionEvent[], cwd: string | null): Digest {
  const [undone, live] = [events.filter(({ abandoned }) => abandoned), events.filter(({ abandoned }) => !abandoned)];
  const times = new Set(undone.flatMap(({ at }) => at ?? []));
  const stands = (_item: unknown, position: number): boolean => !times.has(digest.saidAt?.[position] ?? Number.NaN);
  const edited = new Set(undone.flatMap((event) => pathsEditedBy(event, cwd)));
  const files = digest.checkpoint.files
    .map((path, position) => ({ path, at: digest.editedAt?.[position] ?? null }))
    .filter(({ path, at }) => !edited.has(path) || (at !== null && !times.has(at)));
  return {
    ...digest,
    checkpoint: {
      ...digest.checkpoint,
      ...activityOf(live),
      goal: null,
      calls: [],
      files: files.map(({ path }) => path),
    },
    editedAt: files.map(({ at }) => at),
    entries: digest.entries.filter(stands),
    saidAt: digest.saidAt?.filter(stands),
    isPartial: true,
  };
}
