import { literalMatcher } from '../../../shared/search/marks.ts';
import type { FoundInSession } from '../../../shared/search/results.ts';
import { fold } from '../../../shared/search/words.ts';
import type { Database } from '../../stores/sqlite.ts';
import type { IndexedSession } from '../query/sessions.ts';
import { bodyReader } from './bodies.ts';
import { passagesOf } from './passages.ts';

const MOST_MATCHES = 10_000;

/** Reads the events rather than the search index, so that it finds signs, the middle of a word and inherited history. */
export function findInSession(db: Database, session: IndexedSession, text: string): FoundInSession {
  const match = literalMatcher(text);
  const eventAt = bodyReader(db, session.n, 'most');
  const places: FoundInSession['places'][number][] = [];
  let total = 0;
  for (let seq = 0; seq < session.events && total < MOST_MATCHES; seq++) {
    const first = places.length;
    let inWholeTexts = 0;
    for (const { text: passage, ...place } of passagesOf(eventAt(seq), session.cwd)) {
      const count = match(fold(passage), MOST_MATCHES - total).length;
      total += count;
      if (!place.field) inWholeTexts += count;
      else if (count > 0) places.push({ seq, ...place, count });
      if (total >= MOST_MATCHES) break;
    }
    if (inWholeTexts > 0) places.splice(first, 0, { seq, count: inWholeTexts });
  }
  return { places, isCut: total >= MOST_MATCHES };
}
