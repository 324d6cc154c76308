import { PHASES, type TaskPlan } from '../../../shared/requirements.ts';
import type { Candidate } from '../candidate.ts';
import { flat } from '../markdown.ts';

/** A finished plan has nothing to hand over. In one that is under way, a ticked task only saves doing it twice. */
export function planCandidates(plans: readonly TaskPlan[]): Candidate[] {
  return plans
    .filter(({ tasks }) => tasks.some(({ done }) => !done))
    .flatMap(({ tasks }) => tasks)
    .map(({ id, phase, text, done }) => ({
      category: 'task',
      key: String(id),
      label: text,
      text: `- [${done ? 'x' : ' '}] #${id} ${PHASES[phase]}: ${flat(text)}`,
      place: null,
      holds: done ? 0.4 : 1,
    }));
}
