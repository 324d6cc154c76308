import type { WorkDone } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { WorkTracker } from './tracker.ts';

/** The failed attempts, edited files and working commands of a history. Paths inside `cwd` are given from there. */
export function extractWork(history: readonly HistoryEvent[], cwd: string | null = null): WorkDone {
  const tracker = new WorkTracker(cwd);
  for (const event of history) tracker.observe(event);
  return tracker.work();
}
