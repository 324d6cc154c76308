import type { Query, Term, TypedTerm } from '../../../shared/search/query.ts';
import { wordsOf } from '../../../shared/search/words.ts';
import { type Database, sql } from '../../stores/sqlite.ts';

/** With a space on each side of each word, so that a term is in a title when it is a part of this text. */
export function titleWords(title: string): string {
  return ` ${wordsOf(title).join(' ')} `;
}

function asPart({ words, isPrefix }: Term): string {
  return ` ${words.join(' ')}${isPrefix ? '' : ' '}`;
}

/** The rows of the sessions whose title, as the user sees it, fits the query's words. */
export function titledSessions(db: Database, { terms, isError }: Pick<Query, 'terms' | 'isError'>): Set<number> {
  if (terms.wanted.length === 0 || isError) return new Set();
  const [wanted, unwanted] = [terms.wanted.map(asPart), terms.unwanted.map(asPart)];
  const fitting = sql<string>(
    db,
    `SELECT json_group_array(n) FROM sessions WHERE instr(title_words, :first) AND (:only
       OR NOT EXISTS (SELECT 1 FROM json_each(:wanted) WHERE NOT instr(title_words, value))
       AND NOT EXISTS (SELECT 1 FROM json_each(:unwanted) WHERE instr(title_words, value)))`,
  )
    .pluck()
    .get({
      first: wanted[0],
      only: Number(wanted.length + unwanted.length === 1),
      wanted: JSON.stringify(wanted),
      unwanted: JSON.stringify(unwanted),
    });
  const rows = new Set<number>(JSON.parse(fitting ?? '[]'));
  const renamed = sql<{ n: number; title: string }>(
    db,
    `SELECT n, label.title FROM state.session_labels AS label CROSS JOIN sessions ON id = session_id
     WHERE label.title IS NOT NULL`,
  );
  for (const { n, title } of renamed.all()) {
    const words = titleWords(title);
    const has = (part: string): boolean => words.includes(part);
    if (wanted.every(has) && !unwanted.some(has)) rows.add(n);
    else rows.delete(n);
  }
  return rows;
}

/** The same for one word alone. */
export function titledWith(db: Database, term: TypedTerm, unwanted: TypedTerm[] = []): Set<number> {
  return titledSessions(db, { terms: { wanted: [term], unwanted } });
}
