import { NotFoundError } from '../../shared/errors.ts';
import { byPhase, type Phase, type PlanOwner, type Requirement, type TaskPlan } from '../../shared/requirements.ts';
import { type Database, sql } from '../stores/sqlite.ts';

interface Row extends PlanOwner {
  readonly id: number;
  readonly phase: Phase;
  readonly text: string;
  readonly done: number;
}

const OF_OWNER = 'session_id IS :sessionId AND (:sessionId IS NOT NULL OR project IS :project)';

function plansWhere(state: Database, condition: string, values: object): TaskPlan[] {
  const rows = sql<Row>(
    state,
    `SELECT n AS id, session_id AS sessionId, project, phase, text, done FROM plan_tasks WHERE ${condition} ORDER BY n`,
  ).all(values);
  const keyOf = ({ sessionId, project }: PlanOwner): string => sessionId ?? `in ${project}`;
  const latestRows = [...new Map(rows.map((row) => [keyOf(row), row])).values()].sort(
    (one, other) => other.id - one.id,
  );
  return latestRows.map((latest) => {
    const own = rows.filter((row) => keyOf(row) === keyOf(latest));
    const tasks = own.map(({ id, phase, text, done }) => ({ id, phase, text, done: done === 1 }));
    return {
      sessionId: latest.sessionId,
      project: latest.project,
      tasks: byPhase(tasks).flatMap(({ items }) => items),
    };
  });
}

/** The latest first. Without a project, those of every project. */
export function listPlans(state: Database, project?: string): TaskPlan[] {
  return plansWhere(state, ':project IS NULL OR project = :project', { project: project ?? null });
}

export function planOf(state: Database, { sessionId, project }: PlanOwner): TaskPlan | undefined {
  return plansWhere(state, OF_OWNER, { sessionId, project })[0];
}

/** Adds what the plan does not have yet. What was ticked off stays so. */
export function addToPlan(
  state: Database,
  { sessionId, project }: PlanOwner,
  requirements: readonly Requirement[],
): void {
  const insert = sql(
    state,
    `INSERT INTO plan_tasks (session_id, project, phase, text) SELECT :sessionId, :project, :phase, :text
     WHERE NOT EXISTS (SELECT 1 FROM plan_tasks WHERE ${OF_OWNER} AND text = :text AND (session_id IS NOT NULL OR NOT done))`,
  );
  state
    .transaction(() => {
      for (const { phase, text } of requirements) insert.run({ sessionId, project, phase, text });
    })
    .immediate();
}

export function tickTask(state: Database, id: number, done: boolean): void {
  if (sql(state, 'UPDATE plan_tasks SET done = ? WHERE n = ?').run(Number(done), id).changes === 0)
    throw new NotFoundError(`There is no task ${id}.`);
}

export function removeTasks(state: Database, ids: readonly number[]): void {
  sql(state, 'DELETE FROM plan_tasks WHERE n IN (SELECT value FROM json_each(?))').run(JSON.stringify(ids));
}
