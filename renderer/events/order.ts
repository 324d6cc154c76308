import type { ColumnSort } from '@tanstack/react-table';
import { EVENT_TYPES } from '../timeline/event-types.ts';
import type { OutlineEvent } from '../timeline/outline.ts';

const TYPE_RANKS = new Map(
  Object.entries(EVENT_TYPES)
    .toSorted(([, a], [, b]) => a.label.localeCompare(b.label))
    .map(([type], rank) => [type, rank]),
);

const SORT_KEYS: Record<string, (event: OutlineEvent) => number | null> = {
  seq: ({ seq }) => seq,
  at: ({ at }) => at,
  type: ({ type }) => TYPE_RANKS.get(type) ?? null,
  copies: ({ copies }) => copies,
};

/**
 * Sorted here and not by the table, which would first build a row object for each of 100,000 events.
 * Ties keep the session's order, and an unknown time comes last either way.
 */
export function sortEvents(events: readonly OutlineEvent[], sort: ColumnSort | undefined): readonly OutlineEvent[] {
  const keyOf = sort && SORT_KEYS[sort.id];
  if (!keyOf) return events;
  return events.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sort.desc ? b - a : a - b;
  });
}
