import { type DurableItem, type Marks, NO_MARKS } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { ItemTracker } from './tracker.ts';

/** The rules, decisions, open todos and facts that still stand at the end of a history. */
export function extractDurableItems(history: readonly HistoryEvent[], marks: Marks = NO_MARKS): DurableItem[] {
  const tracker = new ItemTracker(marks);
  for (const event of history) tracker.observe(event);
  return tracker.items();
}
