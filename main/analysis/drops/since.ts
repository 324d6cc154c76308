import type { AuditItem, CompactionReport, DropReport } from '../../../shared/audit.ts';
import type { AnnotatedEvent } from '../durable/carried.ts';
import type { ItemTracker } from '../durable/tracker.ts';
import { betweenSteps } from '../pace.ts';
import { lossNote } from './note.ts';

/**
 * Flags the statements that no longer stand, and takes them out of the notes. Verdicts stay: what was lost was lost.
 * `atLatest` has followed the history up to the latest compaction, and is left there for when `after` has grown.
 */
export function withEndedItems(report: DropReport, atLatest: ItemTracker, after: Iterable<AnnotatedEvent>): DropReport {
  const tracker = atLatest.copy();
  for (const event of after) {
    betweenSteps();
    tracker.observe(event);
  }
  const standing = new Set(tracker.items().map(({ id }) => id));
  const hasEnded = ({ id, kind }: AuditItem): boolean => kind !== 'attempt' && kind !== 'file' && !standing.has(id);
  const compactions = report.compactions.map((compaction): CompactionReport => {
    const items = compaction.items.map((item): AuditItem => (hasEnded(item) ? { ...item, ended: true } : item));
    return { ...compaction, items, note: lossNote(items) };
  });
  return { compactions };
}
