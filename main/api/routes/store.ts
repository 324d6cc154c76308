import { Hono } from 'hono';
import type { ApiEnv } from '../environment.ts';

export const storeRoutes = new Hono<ApiEnv>()
  .get('/sessions/:id/store', async (c) => c.json(await c.var.engine.run('sessionStore', c.req.param('id'))))
  .get('/sessions/:id/stored-records', async (c) => c.json(await c.var.engine.run('storedRecords', c.req.param('id'))))
  .get('/stores/:harness', async (c) => c.json(await c.var.engine.run('harnessStore', c.req.param('harness'))));
