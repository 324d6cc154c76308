import type { DurableItem, WorkDone } from '../../../shared/audit.ts';
import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { Session } from '../../../shared/sessions.ts';
import { WorkTracker } from '../attempts/tracker.ts';
import type { AnnotatedEvent } from '../durable/carried.ts';
import type { ItemTracker } from '../durable/tracker.ts';
import { betweenSteps } from '../pace.ts';
import type { CompactionEvent } from './survivors.ts';

/** A report grows with the square of a session. One of this size takes minutes, and 50 MB as JSON. */
const MOST_VERDICTS = 100_000;

export class TooManyVerdicts extends UserError {}

/** All that stood when a compaction came. */
export interface StandingItems {
  readonly event: CompactionEvent;
  /** Of the event, in the history. */
  readonly position: number;
  readonly items: readonly DurableItem[];
  readonly work: WorkDone;
}

/**
 * For each of the session's own compactions. It refuses a history with too much to judge, before any is judged.
 * `said` is a new tracker, which is left at the latest compaction.
 */
export function standingAtCompactions(
  history: readonly AnnotatedEvent[],
  session: Pick<Session, 'id' | 'cwd'>,
  said: ItemTracker,
): StandingItems[] {
  const isReported = (event: AnnotatedEvent): event is CompactionEvent =>
    event.kind === 'compaction' && event.sessionId === session.id && !event.inherited;
  const done = new WorkTracker(session.cwd);
  const all: StandingItems[] = [];
  let verdicts = 0;
  for (const [position, event] of history.slice(0, history.findLastIndex(isReported) + 1).entries()) {
    betweenSteps();
    said.observe(event);
    done.observe(event);
    if (!isReported(event)) continue;
    const [items, work] = [said.items(), done.work()];
    all.push({ event, position, items, work });
    verdicts += items.length + work.attempts.length;
    if (verdicts > MOST_VERDICTS) {
      const cause = `its first ${formatCount(all.length)} compactions would need over ${formatCount(MOST_VERDICTS)} verdicts`;
      throw new TooManyVerdicts(`This session is too long for a drop report: ${cause}.`);
    }
  }
  return all;
}
