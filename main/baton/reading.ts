import type { DurableItem, Marks, Place, WorkDone } from '../../shared/audit.ts';
import type { HistoryEvent } from '../../shared/events.ts';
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
  const positions = new Map(history.map(({ sessionId, seq }, at) => [`${sessionId} ${seq}`, at]));
  return {
    positionOf: ({ sessionId, seq }) => positions.get(`${sessionId} ${seq}`) ?? -1,
    history,
    cwd,
    handovers,
    turns,
    inHand: turnInHand(turns),
    items: itemsWithCarried(history, handovers, marks),
    work: { ...work, attempts: work.attempts.filter(({ id }) => !marks.dismissed.includes(id)) },
  };
}
