import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { readEvents } from '../index/query/events.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import type { Database } from '../stores/sqlite.ts';

/** A session is read page by page, and should not be searched again for each. */
const latest = new WeakMap<Database, { readonly stamp: string; readonly hide: Hider }>();

/** Takes out what any part of a session shows to be a secret. */
export function hiderFor(db: Database, session: IndexedSession): Hider {
  const stamp = `${session.id} ${session.n} ${session.revision}`;
  const kept = latest.get(db);
  if (kept?.stamp === stamp) return kept.hide;
  const hide = createHider(labelledSecrets(readEvents(db, session, { brief: true })));
  latest.set(db, { stamp, hide });
  return hide;
}
