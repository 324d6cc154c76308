import { Hono } from 'hono';
import * as z from 'zod';
import { titled } from '../../engine/task-plans.ts';
import { listPlans, removeTasks, tickTask } from '../../user/task-plans.ts';
import { type ApiEnv, checked } from '../environment.ts';

const source = z.union([
  z.object({ project: z.string().min(1), text: z.string() }),
  z.object({ sessionId: z.string(), prompt: z.int().min(1).optional() }),
]);

export const taskPlanRoutes = new Hono<ApiEnv>()
  .get('/task-plans', (c) => {
    const { context } = c.var.engine;
    return c.json(listPlans(context.state).map((plan) => titled(context, plan)));
  })
  .post('/task-plans', checked('json', source), async (c) =>
    c.json(await c.var.engine.run('planRequest', { ...c.req.valid('json'), save: true })),
  )
  .post('/task-plans/tick', checked('json', z.object({ id: z.int(), done: z.boolean() })), (c) => {
    const { id, done } = c.req.valid('json');
    tickTask(c.var.engine.context.state, id, done);
    return c.json({});
  })
  .post('/task-plans/remove', checked('json', z.object({ ids: z.array(z.int()) })), (c) => {
    removeTasks(c.var.engine.context.state, c.req.valid('json').ids);
    return c.json({});
  });
