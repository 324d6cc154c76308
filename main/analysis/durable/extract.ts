import { type DurableItem, type Marks, NO_MARKS } from '../../../shared/audit.ts';
import type { AnnotatedEvent } from './carried.ts';
import { ItemTracker } from './tracker.ts';

/** The rules, decisions, open todos and facts that still stand at the end of a history. */
export function extractDurableItems(history: readonly AnnotatedEvent[], marks: Marks = NO_MARKS): DurableItem[] {
  const tracker = new ItemTracker(marks);
  for (const event of history) tracker.observe(event);
  return tracker.items();
}
