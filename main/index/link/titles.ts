import { LAUNCH_LEAD, launchOriginOf } from '../../../shared/baton-mark.ts';
import { oneLine } from '../../../shared/text.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { briefReader } from '../blocks.ts';
import { titleWords } from '../search/titles.ts';
import { isVersion, type LinkRow } from './rows.ts';

const TITLE_LENGTH = 100;

export interface OwnTitle {
  readonly title: string;
  /** Where the title is only our launch prompt: the session that the prompt names. */
  readonly continues: string | null;
}

function asTitle(text: string | undefined): string {
  return oneLine(text ?? '', TITLE_LENGTH);
}

export function ownTitleOf(db: Database, row: LinkRow): OwnTitle {
  const opening = (): string => openingText(db, row.n, isVersion(row)) ?? '';
  const title = asTitle(row.facts.title) || asTitle(hintedTitle(db, row)) || asTitle(opening()) || 'Untitled session';
  const prompt = title.startsWith(LAUNCH_LEAD) ? oneLine(opening(), 1000) : '';
  // Several harnesses store a cut of the first prompt as the title.
  const isPrompt = prompt.startsWith(title.replace(/ ?(?:…|\.\.\.)$/, ''));
  return { title, continues: (isPrompt && launchOriginOf(prompt)) || null };
}

/** Names after what they continue those of these sessions that have no title of their own, and all that continue them. */
export function titleContinuations(db: Database, ids: readonly string[]): void {
  const rows = sql<{ n: number; continues: string }>(
    db,
    `WITH RECURSIVE relay (id) AS (
       SELECT value FROM json_each(?) UNION SELECT sessions.id FROM relay CROSS JOIN sessions ON continues = relay.id)
     SELECT n, continues FROM relay CROSS JOIN sessions USING (id) WHERE +continues IS NOT NULL`,
  ).all(JSON.stringify(ids));
  for (const { n, continues } of rows) {
    const named = nearestTitle(db, continues);
    const title = named === undefined ? `Continues session ${continues}` : asTitle(`Continues: ${named}`);
    sql(db, 'UPDATE sessions SET title = ?, title_words = ? WHERE n = ?').run(title, titleWords(title), n);
  }
}

/** Of this session or, if that has none of its own, of the one that it continues. */
function nearestTitle(db: Database, id: string): string | undefined {
  return sql<{ title: string }>(
    db,
    `WITH RECURSIVE relay (id) AS (
       VALUES (?) UNION SELECT continues FROM relay CROSS JOIN sessions USING (id) WHERE +listed)
     SELECT title FROM relay CROSS JOIN sessions USING (id) WHERE +listed AND continues IS NULL`,
  ).get(id)?.title;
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
