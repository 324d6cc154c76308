import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { readEvents } from '../index/query/events.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import type { Database } from '../stores/sqlite.ts';

type Hiders = Map<string, { readonly stamp: string; readonly hide: Hider }>;

/** An agent reads a session page by page, and its searches find the same few, which should not be read again for each. */
const remembered = new WeakMap<Database, Hiders>();
const MOST_REMEMBERED = 200;

/** Takes out what any part of a session shows to be a secret. */
export function hiderFor(db: Database, session: IndexedSession): Hider {
  const hiders: Hiders = remembered.get(db) ?? new Map();
  remembered.set(db, hiders);
  const stamp = `${session.n} ${session.revision}`;
  const kept = hiders.get(session.id);
  if (kept?.stamp === stamp) return kept.hide;
  const hide = createHider(labelledSecrets(readEvents(db, session, { brief: true })));
  if (hiders.size >= MOST_REMEMBERED) hiders.clear();
  hiders.set(session.id, { stamp, hide });
  return hide;
}
