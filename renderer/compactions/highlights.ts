import type { AuditItem } from '../../shared/audit.ts';

export interface Stretch {
  readonly start: number;
  readonly text: string;
  /** Those whose evidence it is, losses first. */
  readonly items: readonly AuditItem[];
}

/** Cuts a summary wherever some item's evidence starts or ends. Passages can overlap. */
export function stretchesOf(summary: string, items: readonly AuditItem[]): Stretch[] {
  const passages = items.flatMap((item) =>
    item.evidence?.where === 'summary' ? [{ item, ...item.evidence.range }] : [],
  );
  const cuts = [...new Set([0, ...passages.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts
    .map((start, at) => ({
      start,
      text: summary.slice(start, cuts[at + 1]),
      items: passages.filter((passage) => passage.start <= start && start < passage.end).map(({ item }) => item),
    }))
    .filter(({ text }) => text !== '');
}
