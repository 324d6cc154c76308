import type { Digest } from '../../shared/checkpoints.ts';
import { plural } from '../../shared/format.ts';
import type { TaskPlan } from '../../shared/requirements.ts';
import type { Hider } from '../analysis/redaction/known-secrets.ts';
import { planCandidates } from '../baton/contents/plan.ts';
import { safe } from '../baton/markdown.ts';
import { plansInForce } from '../engine/task-plans.ts';
import { peekAtIndex } from '../index/database.ts';
import { createProjectFinder } from '../index/projects.ts';
import { findSession } from '../index/query/sessions.ts';
import { planOf } from '../user/task-plans.ts';
import type { Scene } from './scene.ts';

function projectPlan({ state, locations, call }: Scene): TaskPlan | undefined {
  return planOf(state, { sessionId: null, project: createProjectFinder(locations.home)(call.cwd) });
}

/** Plans are read when the brief is written, since tasks are ticked off after a handoff is saved. */
export function withPlans(scene: Scene, sessionId: string, digest: Digest, hide: Hider): Digest {
  const { state, locations } = scene;
  const ofIndexed = peekAtIndex(locations.dataDir, (index) => {
    const session = findSession(index, sessionId);
    return session && plansInForce({ index, state }, session);
  });
  const plans = ofIndexed ?? [planOf(state, { sessionId, project: null }) ?? [], projectPlan(scene) ?? []].flat();
  const tasks = planCandidates(plans).map(({ category, text }) => ({ category, text: safe(hide(text)) }));
  return { ...digest, entries: [...digest.entries, ...tasks] };
}

/** For a session that was handed nothing. Another terminal may be working through the plan, so it is only offered. */
export function planOffer(scene: Scene): string {
  const open = projectPlan(scene)?.tasks.filter(({ done }) => !done).length ?? 0;
  if (open === 0) return '';
  return `Carryover: this project has a plan with ${plural(open, 'open task')}. If the user asks you to work on it, \`carryover tasks --list\` shows them and \`--done N\` ticks one off.`;
}
