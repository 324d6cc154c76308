import { Hono } from 'hono';
import * as z from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { SESSION_ORDERS } from '../../../shared/session-filter.ts';
import { getSession } from '../../index/query/sessions.ts';
import { renameSession, starSession } from '../../user/labels.ts';
import { type ApiEnv, checked } from '../environment.ts';

export const sessionFilterSchema = z.object({
  harness: z.string().optional(),
  project: z.string().optional(),
  model: z.string().optional(),
  since: z.coerce.number().optional(),
  until: z.coerce.number().optional(),
  starred: z.stringbool().optional(),
  recovered: z.stringbool().optional(),
  lostRules: z.stringbool().optional(),
  title: z.string().optional(),
});

const pageSchema = sessionFilterSchema.extend({
  order: z.enum(SESSION_ORDERS).default('updated'),
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(500).default(100),
  outline: z.coerce.number().int().min(1).optional(),
});

const labelSchema = z.object({ starred: z.boolean().optional(), title: z.string().max(300).optional() });

export const sessionRoutes = new Hono<ApiEnv>()
  .get('/sessions', checked('query', pageSchema), async (c) =>
    c.json(await c.var.engine.run('sessionPage', c.req.valid('query'))),
  )
  .get('/sessions/:id', async (c) => c.json(await c.var.engine.run('sessionDetail', c.req.param('id'))))
  .get('/sessions/:id/descendants', async (c) => c.json(await c.var.engine.run('descendants', c.req.param('id'))))
  .patch('/sessions/:id', checked('json', labelSchema), (c) => {
    const { index, state } = c.var.engine.context;
    const { id } = getSession(index, c.req.param('id'));
    const { starred, title } = c.req.valid('json');
    if (starred !== undefined) starSession(state, id, starred);
    if (title !== undefined) renameSession(state, id, title);
    c.var.engine.announce();
    return c.json({});
  })
  .post('/sessions/:id/reveal', async (c) => {
    if (!c.var.native) throw new UserError('Only the desktop app can open a file manager.');
    c.var.native.revealPath((await c.var.engine.run('sessionDetail', c.req.param('id'))).path);
    return c.json({});
  });
