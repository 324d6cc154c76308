import { Hono } from 'hono';
import * as z from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { addPath, removePath, switchHarness } from '../../engine/source-settings.ts';
import { sessionsUnder } from '../../index/query/sessions.ts';
import { type ApiEnv, checked } from '../environment.ts';

const pathSchema = z.object({ path: z.string().trim().min(1) });

export const sourceRoutes = new Hono<ApiEnv>()
  .get('/sources', async (c) => c.json(await c.var.engine.run('sourcesReport', null)))
  .post('/sources/pick', checked('json', z.object({ kind: z.enum(['folder', 'file']) })), async (c) => {
    if (!c.var.native) throw new UserError('Only the desktop app has a file dialog.');
    return c.json({ path: await c.var.native.pickPath(c.req.valid('json').kind) });
  })
  .post('/sources/paths', checked('json', pathSchema), async (c) => {
    const { context } = c.var.engine;
    const path = addPath(context.locations, c.req.valid('json').path);
    await c.var.workspace.current.follower.refresh();
    const found = sessionsUnder(context.index, path);
    return c.json({ sessions: found.length, newest: found[0] ?? null });
  })
  .delete('/sources/paths', checked('json', pathSchema), (c) => {
    removePath(c.var.engine.context.locations, c.req.valid('json').path);
    void c.var.workspace.current.follower.refresh();
    return c.json({});
  })
  .put('/sources/harnesses/:id', checked('json', z.object({ enabled: z.boolean() })), (c) => {
    switchHarness(c.var.engine.context.locations, c.req.param('id'), c.req.valid('json').enabled);
    void c.var.workspace.current.follower.refresh();
    return c.json({});
  });
