import { Hono } from 'hono';
import * as z from 'zod';
import { WORK_STATUSES } from '../../../shared/checkpoints.ts';
import { changeSettings, handoffSettingsSchema } from '../../user/settings.ts';
import { type ApiEnv, checked } from '../environment.ts';

const status = z.enum(WORK_STATUSES);
const hookChange = z.object({ action: z.enum(['install', 'uninstall']), dryRun: z.boolean() });

export const handoffRoutes = new Hono<ApiEnv>()
  .get('/work', checked('query', z.object({ status, limit: z.coerce.number().int().min(1) })), async (c) =>
    c.json(await c.var.engine.run('workList', c.req.valid('query'))),
  )
  .put('/sessions/:id/status', checked('json', z.object({ status })), async (c) =>
    c.json(await c.var.engine.run('setWorkStatus', { id: c.req.param('id'), ...c.req.valid('json') })),
  )
  .post('/sessions/:id/handoff', async (c) =>
    c.json(await c.var.engine.run('handOff', { id: c.req.param('id'), cause: 'user' })),
  )
  .get('/handoff/settings', (c) => c.json(handoffSettingsSchema.parse(c.var.engine.context.settings())))
  .put('/handoff/settings', checked('json', handoffSettingsSchema), (c) => {
    changeSettings(c.var.engine.context.locations.dataDir, () => c.req.valid('json'));
    return c.json({});
  })
  .get('/hooks', async (c) => c.json(await c.var.engine.run('hookStatuses', undefined)))
  .post('/hooks/:harness', checked('json', hookChange), async (c) =>
    c.json(await c.var.engine.run('changeHooks', { harness: c.req.param('harness'), ...c.req.valid('json') })),
  );
