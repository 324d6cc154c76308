import { Hono } from 'hono';
import { archiveSettingsSchema, changeSettings } from '../../user/settings.ts';
import { type ApiEnv, checked } from '../environment.ts';

export const archiveRoutes = new Hono<ApiEnv>()
  .get('/archive', async (c) => c.json(await c.var.engine.run('archiveStatus', null)))
  .put('/archive/settings', checked('json', archiveSettingsSchema), (c) => {
    changeSettings(c.var.engine.context.locations.dataDir, () => ({ archive: c.req.valid('json') }));
    void c.var.workspace.current.follower.refresh();
    return c.json({});
  })
  .get('/expiries', async (c) => c.json(await c.var.engine.run('expiries', null)))
  .post('/expiries/:harness/raise', async (c) =>
    c.json(await c.var.engine.run('raiseRetention', c.req.param('harness'))),
  )
  .get('/sessions/:id/restore', async (c) =>
    c.json({ obstacle: await c.var.engine.run('restoreObstacle', c.req.param('id')) }),
  )
  .post('/sessions/:id/restore', async (c) => {
    const restored = await c.var.engine.run('restore', c.req.param('id'));
    await c.var.workspace.current.follower.refresh();
    return c.json(restored);
  })
  .get('/sessions/:id/forget', async (c) => c.json(await c.var.engine.run('planForgetting', c.req.param('id'))))
  .post('/sessions/:id/forget', async (c) => {
    const done = await c.var.engine.run('forget', c.req.param('id'));
    await c.var.workspace.current.follower.refresh();
    return c.json(done);
  });
