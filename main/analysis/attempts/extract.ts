import type { WorkDone } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { WorkTracker } from './tracker.ts';

/**
 * The failed attempts, edited files and working commands of a history. Paths inside `cwd` are given from there. A
 * failure that the history ends on counts as an attempt even where no edit is to blame.
 */
export function extractWork(history: readonly HistoryEvent[], cwd: string | null = null): WorkDone {
  const tracker = new WorkTracker(cwd);
  for (const event of history) tracker.observe(event);
  const [work, last] = [tracker.work(), tracker.unblamedFailure()];
  return last ? { ...work, attempts: [...work.attempts, last] } : work;
}
