import type { Term } from '../../../shared/search/query.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { anyOf, type Entry, phrase } from './entries.ts';
import type { TermRows } from './rows.ts';
import { CLASSES } from './schema.ts';

/** Words that match more events than this say little about which is meant, and scoring them all is slow. */
export const MOST_SCORED = 5000;

/** Higher is better. */
export type Relevance = (entry: Entry) => number;

type Weighted = readonly [expression: string, weight: number];

function whole(term: Term): Term {
  return { ...term, isPrefix: false };
}

/**
 * BM25 is a sum over terms, so these can be scored apart. A whole word counts twice, and so comes before one that merely
 * begins alike. Where very many events have such a beginning, the longer words count for nothing.
 */
function scoredExpressions(terms: readonly Term[], rows: TermRows): Weighted[] {
  const broad = terms.filter((term) => term.isPrefix && rows.of(term).length > MOST_SCORED);
  const narrow = terms.filter((term) => !broad.includes(term));
  const together = narrow.map((term) => anyOf(term.isPrefix ? [term, whole(term)] : [term])).join(' AND ');
  return [...(together ? [[together, 1] as const] : []), ...broad.map((term): Weighted => [phrase(whole(term)), 2])];
}

/** Of the `found` rows, which have all the terms. Undefined where they are too few or too many to score. */
export function relevanceAmong(
  db: Database,
  found: Uint32Array,
  terms: readonly Term[],
  rows: TermRows,
): Relevance | undefined {
  if (terms.length === 0 || found.length < 2 || found.length > MOST_SCORED) return undefined;
  // Without the plus, FTS5 would run the expression once for each row.
  const query = sql<[number, number]>(
    db,
    'SELECT rowid, -bm25(search, 1, 3, 3) FROM search WHERE search MATCH ? AND +rowid IN (SELECT value FROM json_each(?))',
  );
  const scores = new Map<number | undefined, number>();
  for (const [expression, weight] of scoredExpressions(terms, rows)) {
    for (const [row, score] of query.raw().all(expression, `[${found}]`))
      scores.set(row, weight * score + (scores.get(row) ?? 0));
  }
  return (entry) => (scores.get(entry.row) ?? 0) * (entry.class === CLASSES.said ? 1.5 : 1);
}
