import type { TaskPlan, TitledPlan } from '../../shared/requirements.ts';
import type { Session } from '../../shared/sessions.ts';
import { findSession } from '../index/query/sessions.ts';
import { planOf } from '../user/task-plans.ts';
import type { Context } from './context.ts';

export function titled({ index }: Context, plan: TaskPlan): TitledPlan {
  return { ...plan, sessionTitle: (plan.sessionId && findSession(index, plan.sessionId)?.title) ?? null };
}

/** A session's own plan, those of the sessions whose work it carries on, and its project's. */
export function plansInForce({ index, state }: Pick<Context, 'index' | 'state'>, session: Session): TaskPlan[] {
  const line = new Map<string, Session | undefined>([[session.id, session]]);
  // A map's iteration also visits what is added during it.
  for (const link of line.values()) {
    for (const id of [link?.batonFrom, link?.relation === 'subagent' ? null : link?.parentId]) {
      if (id && !line.has(id)) line.set(id, findSession(index, id));
    }
  }
  const { project } = session;
  return [...line.keys(), null]
    .flatMap((sessionId) => planOf(state, { sessionId, project }) ?? [])
    .filter((plan) => plan.sessionId === session.id || plan.project === project);
}
