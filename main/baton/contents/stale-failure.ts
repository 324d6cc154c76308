import type { FailedAttempt, Place } from '../../../shared/audit.ts';
import type { Reading } from '../reading.ts';
import type { LaterWork } from './attempt-text.ts';

/** What has been done since an unresolved failure's command last gave a verdict, and so may have changed it. */
export function doneSince({ outcome, command, place }: FailedAttempt, reading: Reading): LaterWork | undefined {
  if (outcome !== 'unresolved') return undefined;
  const { work, handovers, history, positionOf } = reading;
  const position = positionOf(place);
  const isLater = (other: { readonly place: Place }): boolean => positionOf(other.place) > position;
  if (work.files.some(isLater)) return 'edits';
  const received = handovers.find(({ event }) => event === history[position])?.baton.attempts;
  const told = received?.find((attempt) => attempt.outcome === outcome && attempt.command === command);
  return told?.followedBy ?? (work.commands.some(isLater) ? 'commands' : undefined);
}
