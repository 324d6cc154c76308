import type { Marks } from '../../../shared/audit.ts';
import { asMarks } from '../../../shared/audit-views.ts';
import type { Session } from '../../../shared/sessions.ts';
import { ancestorsOf } from '../../index/query/session-tree.ts';
import type { Database } from '../../stores/sqlite.ts';
import { readMarks } from '../../user/marks.ts';
import type { Context } from '../context.ts';

/** A session, then those whose conversation it carries on. A subagent starts one of its own. */
export function conversationOf(index: Database, session: Session): [string, ...string[]] {
  const ancestors = ancestorsOf(index, session);
  const start = [session, ...ancestors].findIndex(({ relation }) => relation === 'subagent');
  return [session.id, ...ancestors.slice(0, start < 0 ? undefined : start).map(({ id }) => id)];
}

export function marksOf({ index, state }: Context, session: Session): Marks {
  return asMarks(readMarks(state, conversationOf(index, session)));
}
