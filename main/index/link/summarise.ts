import { PAGE_EVENTS } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { titleWords } from '../search/titles.ts';
import type { LinkRow } from './rows.ts';
import { titleOf } from './titles.ts';

/** Sums a session's own events and requests into its row, which is all that a list reads. */
export function summarise(db: Database, row: LinkRow): void {
  const { facts } = row;
  const title = titleOf(db, row);
  const models = sql<{ model: string }>(
    db,
    `SELECT model FROM (
       SELECT model, first_seq AS seq, only_side AS side FROM quarter_sums WHERE session = :n
       UNION ALL SELECT model, (SELECT min(seq) FROM events
         WHERE session = :n AND seq >= used.page * ${PAGE_EVENTS} AND NOT inherited AND model = used.model), 0
       FROM (SELECT value AS model, min(page) AS page FROM pages, json_each(models) WHERE session = :n GROUP BY 1) AS used
     ) WHERE model IS NOT NULL GROUP BY model ORDER BY min(side), min(seq)`,
  ).all({ n: row.n });
  sql(
    db,
    `UPDATE sessions SET title = :title, title_words = :words, models = :models,
       (prompts, compactions, started_at, updated_at) = (
         SELECT total(prompts), total(compactions), coalesce(min(first_at), :openedAt),
           coalesce(max(max(last_at), coalesce(:updatedAt, 0)), :updatedAt, :openedAt,
             (SELECT round(nullif(modified_at, 0)) FROM sources WHERE n = :source))
         FROM pages WHERE session = :n)
     WHERE n = :n`,
  ).run({
    n: row.n,
    source: row.source,
    title,
    words: titleWords(title),
    models: JSON.stringify([...new Set([...models.map(({ model }) => model), ...(facts.models ?? [])])]),
    openedAt: facts.openedAt,
    updatedAt: facts.updatedAt,
  });
  sumUsage(db, row.n);
}

export function sumUsage(db: Database, session: number): void {
  sql(
    db,
    `UPDATE sessions SET (input, output, cache_read, cache_write, cost, unpriced) = (
       SELECT sum(input), sum(output), sum(cacheRead), sum(cacheWrite), sum(costUsd), total(unpricedRequests)
       FROM quarter_sums WHERE session = :session)
     WHERE n = :session`,
  ).run({ session });
}
