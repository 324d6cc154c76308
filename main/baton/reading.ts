import type { DurableItem, FailedAttempt, Marks, Place, WorkDone } from '../../shared/audit.ts';
import type { HistoryEvent } from '../../shared/events.ts';
import { commandForbidder } from '../analysis/drops/breaches.ts';
import { itemId } from '../analysis/identity.ts';
import { withoutHandoffTalk } from './checkpoint/activity.ts';
import { type PlacedAnswer, shortAnswersIn } from './contents/short-answers.ts';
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
  readonly answers: readonly PlacedAnswer[];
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
  const answers = shortAnswersIn(history);
  const turns = turnsOf(history, handovers, answers);
  const work = workWithCarried(history, handovers, cwd);
  const items = itemsWithCarried(history, handovers, marks);
  const positions = new Map(history.map(({ sessionId, seq }, at) => [`${sessionId} ${seq}`, at]));
  const positionOf = ({ sessionId, seq }: Place): number => positions.get(`${sessionId} ${seq}`) ?? -1;
  const forbidderAt = (position: number): Reading['isForbidden'] =>
    commandForbidder(items.filter(({ kind, place }) => kind === 'constraint' && positionOf(place) < position));
  // A command that was run against a rule, and failed through no edit, leaves nothing to mend.
  const counts = ({ id, changes, command, place }: FailedAttempt): boolean =>
    !marks.dismissed.includes(id) && (changes.length > 0 || !forbidderAt(positionOf(place))(command));
  const isDismissed = (text: string): boolean =>
    [itemId('decision', text), itemId('fact', text)].some((id) => marks.dismissed.includes(id));
  return {
    positionOf,
    history,
    cwd,
    handovers,
    turns,
    answers: [...answers].flatMap(([{ text }, answer]) =>
      isDismissed(text) || isDismissed(answer.text) ? [] : answer,
    ),
    inHand: turnInHand(turns),
    items,
    isForbidden: forbidderAt(history.length),
    work: { ...work, attempts: work.attempts.filter(counts) },
  };
}
