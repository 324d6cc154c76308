import type { HistoryEvent } from '../../shared/events.ts';
import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { chainOf, readOwnHistory } from '../index/query/events.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import type { Database } from '../stores/sqlite.ts';
import { SessionMemory } from './audits/memory.ts';

const MOST_REMEMBERED = 200;
/** An agent reads a session page by page, and its searches find the same few, which should not be read again for each. */
const memory = new SessionMemory<{ readonly stamp: string; readonly hide: Hider }>(MOST_REMEMBERED);

/** Takes out what any part of a session, or of the history that it continues, shows to be a secret. */
export function hiderFor(db: Database, session: IndexedSession): Hider {
  const links = chainOf(db, session).map(({ link }) => link);
  const stamp = links.map(({ n, revision }) => `${n} ${revision}`).join();
  function* events(): Generator<HistoryEvent> {
    for (const link of links) yield* readOwnHistory(db, link, 0);
  }
  const read = (): Hider => createHider(labelledSecrets(events()));
  return memory.update(db, session.id, (last) => (last?.stamp === stamp ? last : { stamp, hide: read() })).hide;
}
