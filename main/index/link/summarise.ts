import { oneLine } from '../../../shared/text.ts';
import { PAGE_EVENTS } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { briefReader } from '../blocks.ts';
import { titleWords } from '../search/titles.ts';
import { isVersion, type LinkRow } from './rows.ts';

const TITLE_LENGTH = 100;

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

function titleOf(db: Database, row: LinkRow): string {
  const title = (text: string | undefined): string => oneLine(text ?? '', TITLE_LENGTH);
  const opening = (): string | undefined => openingText(db, row.n, isVersion(row));
  return title(row.facts.title) || title(hintedTitle(db, row)) || title(opening()) || 'Untitled session';
}

function hintedTitle(db: Database, row: LinkRow): string | undefined {
  return sql<{ title: string }>(
    db,
    `SELECT title FROM title_hints CROSS JOIN events ON session = ? AND key = event_key
     WHERE folder = (SELECT folder FROM sources WHERE n = ?) AND NOT inherited ORDER BY seq DESC LIMIT 1`,
  ).get(row.n, row.source)?.title;
}

/** The first words of the session's own; failing that, of the history that it took over. */
function openingText(db: Database, session: number, fromItsStart: boolean): string | undefined {
  const conditions = ["kind = 'prompt' AND NOT inherited", "kind = 'prompt'", "kind = 'reply'"];
  const briefAt = briefReader(db, session);
  for (const condition of conditions.slice(Number(fromItsStart))) {
    const query = `SELECT seq FROM events WHERE session = ? AND ${condition} ORDER BY seq LIMIT 3`;
    for (const { seq } of sql<{ seq: number }>(db, query).all(session)) {
      const { text } = briefAt(seq).body;
      // Pasted markup and Markdown headings make poor titles.
      const words = text.replace(/<\/?[a-z]+[-_][\w-]+>|^#+ |^```\w*$/gm, ' ').trim();
      if (words) return words;
    }
  }
  return undefined;
}
