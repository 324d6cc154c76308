import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { SessionMemory } from '../engine/audits/memory.ts';
import { readEvents } from '../index/query/events.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import type { Database } from '../stores/sqlite.ts';

const MOST_REMEMBERED = 200;
/** An agent reads a session page by page, and its searches find the same few, which should not be read again for each. */
const memory = new SessionMemory<{ readonly stamp: string; readonly hide: Hider }>(MOST_REMEMBERED);

/** Takes out what any part of a session shows to be a secret. */
export function hiderFor(db: Database, session: IndexedSession): Hider {
  const stamp = `${session.n} ${session.revision}`;
  const read = (): Hider => createHider(labelledSecrets(readEvents(db, session, { brief: true })));
  return memory.update(db, session.id, (last) => (last?.stamp === stamp ? last : { stamp, hide: read() })).hide;
}
