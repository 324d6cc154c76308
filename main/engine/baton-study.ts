import type { Session } from '../../shared/sessions.ts';
import { type SessionHistory, type Study, studyOf } from '../baton/study.ts';
import { indexRevision, readIndex } from '../index/database.ts';
import { readHistory } from '../index/query/events.ts';
import { findSession, getSession, type IndexedSession } from '../index/query/sessions.ts';
import { marksOf } from './audits/marks.ts';
import type { Context } from './context.ts';

interface Kept {
  readonly study: Study;
  /** The session, and those whose batons it received. */
  readonly sessions: readonly Session[];
  readonly stamp: string;
  readonly expiry: NodeJS.Timeout;
}

/** A study holds a whole history, so only the last is kept, and not for long. */
const KEPT_MS = 60_000;
const latest = new WeakMap<Context, Kept>();

/**
 * A session's study. Each move of the budget's slider and each switch asks again, so the last one serves until the
 * index or a mark changes. With `projects`, a received baton is filled in only from their sessions: its mark can name
 * any session.
 */
export function studyFor(context: Context, id: string, projects: readonly string[] | null): Study {
  const kept = latest.get(context);
  const revision = indexRevision(context.index);
  const stampOf = (marks: readonly SessionHistory['marks'][]): string =>
    JSON.stringify([id, projects, revision, marks]);
  if (kept && kept.stamp === stampOf(kept.sessions.map((session) => marksOf(context, session)))) return kept.study;
  clearTimeout(kept?.expiry);
  latest.delete(context);
  const { study, used } = studyAfresh(context, id, projects);
  latest.set(context, {
    study,
    sessions: used.map(({ session }) => session),
    stamp: stampOf(used.map(({ marks }) => marks)),
    expiry: setTimeout(() => latest.delete(context), KEPT_MS).unref(),
  });
  return study;
}

function studyAfresh(
  context: Context,
  id: string,
  projects: readonly string[] | null,
): { study: Study; used: SessionHistory[] } {
  const { index } = context;
  const used: SessionHistory[] = [];
  const withHistory = (session: IndexedSession): SessionHistory => {
    const found = { session, history: readHistory(index, session), marks: marksOf(context, session) };
    used.push(found);
    return found;
  };
  const find = (origin: string): SessionHistory | undefined =>
    readIndex(index, () => {
      const session = findSession(index, origin);
      return session && (!projects || projects.includes(session.project ?? '')) ? withHistory(session) : undefined;
    });
  return { study: studyOf({ ...readIndex(index, () => withHistory(getSession(index, id))), find }), used };
}
