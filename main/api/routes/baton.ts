import { Hono } from 'hono';
import * as z from 'zod';
import { BUDGET } from '../../../shared/baton.ts';
import { listTargets, resumeInTerminal, startWithBaton } from '../../engine/hand-over.ts';
import { type ApiEnv, checked } from '../environment.ts';

const choices = checked(
  'json',
  z.object({
    budget: z.number().int().min(BUDGET.least).optional(),
    to: z.string().optional(),
    off: z.array(z.string()).readonly().optional(),
    on: z.array(z.string()).readonly().optional(),
  }),
);

export const batonRoutes = new Hono<ApiEnv>()
  .get('/baton-targets', async (c) => c.json(await listTargets(process)))
  .post('/sessions/:id/baton', choices, async (c) =>
    c.json(await c.var.engine.run('baton', { id: c.req.param('id'), ...c.req.valid('json') })),
  )
  .post('/sessions/:id/baton/save', choices, async (c) =>
    c.json((await c.var.engine.run('saveBaton', { id: c.req.param('id'), ...c.req.valid('json') })).saved),
  )
  .post('/sessions/:id/baton/start', choices, async (c) =>
    c.json((await startWithBaton(c.var.engine, { id: c.req.param('id'), ...c.req.valid('json') }, process)).saved),
  )
  .post('/sessions/:id/resume', async (c) =>
    c.json({ note: await resumeInTerminal(c.var.engine, c.req.param('id'), process) }),
  );
