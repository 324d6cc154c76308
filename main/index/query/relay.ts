import type { RelayLink, SessionDetail } from '../../../shared/session-list.ts';
import type { Session } from '../../../shared/sessions.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { findSession, SELECT_SESSIONS, type SessionRow, sessionOf } from './sessions.ts';

function linkTo({ id, title, harness }: Session): RelayLink {
  return { id, title, harness };
}

/** The session whose baton this one received, and those that received its own. */
export function relayOf(db: Database, { id, batonFrom }: Session): SessionDetail['relay'] {
  const origin = batonFrom ? findSession(db, batonFrom) : undefined;
  const receivers = sql<SessionRow>(
    db,
    `${SELECT_SESSIONS} AND s.facts ->> 'batonFrom' = ? AND s.relation IS NOT 'subagent' ORDER BY s.started_at, s.id`,
  ).all(id);
  return { from: origin ? linkTo(origin) : null, to: receivers.map(sessionOf).map(linkTo) };
}
