import type { WorkDone } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { WorkTracker } from './tracker.ts';

/** The failed attempts, edited files and working commands of a history. */
export function extractWork(history: readonly HistoryEvent[]): WorkDone {
  const tracker = new WorkTracker();
  for (const event of history) tracker.observe(event);
  return tracker.work();
}
