import type { DurableItem, FailedAttempt, Marks, Place, WorkDone } from '../../shared/audit.ts';
import type { HistoryEvent } from '../../shared/events.ts';
import { commandForbidder } from '../analysis/drops/breaches.ts';
import { withoutHandoffTalk } from './checkpoint/activity.ts';
import { type Turn, turnInHand, turnsOf } from './contents/turns.ts';
import { itemsWithCarried, workWithCarried } from './relay/carry.ts';
import { type Handover, type OriginLookup, separateHandovers } from './relay/handovers.ts';

/** A history with all that a baton's contents are made from. */
export interface Reading {
  /** Without abandoned branches, and without the text of received batons. */
  readonly history: readonly HistoryEvent[];
  readonly cwd: string | null;
  readonly handovers: readonly Handover[];
  readonly turns: readonly Turn[];
  readonly inHand: Turn | undefined;
  readonly items: readonly DurableItem[];
  readonly work: WorkDone;
  /** Whether one of the user's rules forbids a command. */
  isForbidden(command: string): boolean;
  /** The index in `history` of the event at a place. */
  positionOf(place: Place): number;
}

export function readingOf(
  events: readonly HistoryEvent[],
  { cwd, marks, lookUp }: { cwd: string | null; marks: Marks; lookUp: OriginLookup },
): Reading {
  const { history, handovers } = separateHandovers(
    withoutHandoffTalk(events.filter(({ abandoned }) => !abandoned)),
    lookUp,
  );
  const turns = turnsOf(history, handovers);
  const work = workWithCarried(history, handovers, cwd);
  const items = itemsWithCarried(history, handovers, marks);
  const isForbidden = commandForbidder(items.filter(({ kind }) => kind === 'constraint').map(({ text }) => text));
  // A forbidden command's failure is nothing to mend, and naming it would invite another run.
  const counts = ({ id, outcome, command }: FailedAttempt): boolean =>
    !marks.dismissed.includes(id) && !(outcome === 'unresolved' && isForbidden(command));
  const positions = new Map(history.map(({ sessionId, seq }, at) => [`${sessionId} ${seq}`, at]));
  return {
    positionOf: ({ sessionId, seq }) => positions.get(`${sessionId} ${seq}`) ?? -1,
    history,
    cwd,
    handovers,
    turns,
    inHand: turnInHand(turns),
    items,
    isForbidden,
    work: { ...work, attempts: work.attempts.filter(counts) },
  };
}
