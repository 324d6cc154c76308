import { type Database, sql } from '../../../stores/sqlite.ts';
import { damagedIndex, unsealed } from '../../damage.ts';
import { LAYOUT_HEAD, type Layout, unpackLayout } from './layout.ts';
import type { SegmentRow } from './segment-rows.ts';

/** At eight bytes each. Enough for about 10 GB of history. */
const MOST_TEXTS = 6_000_000;

/** A segment never changes and its number is never used again, so what is kept cannot go stale. */
const kept = new WeakMap<Database, Map<number, Layout>>();

function readLayout(db: Database, { firstSlot, texts }: SegmentRow): Layout {
  const query = sql<Buffer>(db, 'SELECT packed FROM search_leaves WHERE segment = ? AND last_head = ?');
  const packed = query.pluck().get(firstSlot, LAYOUT_HEAD);
  const layout = packed && unpackLayout(unsealed(packed));
  if (layout?.ends.length !== texts) throw damagedIndex('a segment of its words has no layout');
  return layout;
}

/** For a rare word, reading the layouts would be most of a search, so a connection keeps them. `segments` are all there are. */
export function layoutReader(db: Database, segments: readonly SegmentRow[]): (segment: SegmentRow) => Layout {
  const numbers = new Set(segments.map(({ firstSlot }) => firstSlot));
  const layouts = new Map([...(kept.get(db) ?? [])].filter(([number]) => numbers.has(number)));
  kept.set(db, layouts);
  let texts = [...layouts.values()].reduce((sum, { ends }) => sum + ends.length, 0);
  return (segment) => {
    const known = layouts.get(segment.firstSlot);
    if (known) return known;
    const layout = readLayout(db, segment);
    texts += segment.texts;
    if (texts <= MOST_TEXTS) layouts.set(segment.firstSlot, layout);
    return layout;
  };
}
