import { batonOriginOf, batonTitleIn, LAUNCH_LEAD, launchOriginOf } from '../../../shared/baton-mark.ts';
import { oneLine } from '../../../shared/text.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { briefReader } from '../blocks.ts';
import { isVersion, type LinkRow } from './rows.ts';

const TITLE_LENGTH = 100;
/** An agent that is told to read a baton does so within its first few calls. */
const CALLS_SEARCHED = 20;
const CONTINUES = 'Continues: ';
const UNNAMED = 'Continues session ';

function asTitle(text: string | undefined): string {
  return oneLine(text ?? '', TITLE_LENGTH);
}

export function titleOf(db: Database, row: LinkRow): string {
  const opening = (): string => openingText(db, row.n, isVersion(row)) ?? '';
  const title = asTitle(row.facts.title) || asTitle(hintedTitle(db, row)) || asTitle(opening()) || 'Untitled session';
  const prompt = title.startsWith(LAUNCH_LEAD) ? oneLine(opening(), 1000) : '';
  // Several harnesses store a cut of the first prompt as the title.
  const giver = prompt.startsWith(title.replace(/ ?(?:…|\.\.\.)$/, '')) && launchOriginOf(prompt);
  return giver ? continuationTitle(db, row.n, giver) : title;
}

/** From the baton as this session read it. The giver's own title can hold a secret that only the giver shows to be one. */
function continuationTitle(db: Database, session: number, giver: string): string {
  const briefAt = briefReader(db, session);
  const query = "SELECT seq FROM events WHERE session = ? AND kind = 'tool' ORDER BY seq LIMIT ?";
  for (const { seq } of sql<{ seq: number }>(db, query).all(session, CALLS_SEARCHED)) {
    const { body } = briefAt(seq);
    const title = batonOriginOf(body) === giver && batonTitleIn(body.text);
    if (!title || title.startsWith(LAUNCH_LEAD) || title.startsWith(UNNAMED)) continue;
    return asTitle(title.startsWith(CONTINUES) ? title : CONTINUES + title);
  }
  return UNNAMED + giver;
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
