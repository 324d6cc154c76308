import { Hono } from 'hono';
import * as z from 'zod';
import { type ApiEnv, checked } from '../environment.ts';
import { sessionFilterSchema } from './sessions.ts';

const searchSchema = sessionFilterSchema.extend({
  query: z.string(),
  limit: z.coerce.number().int().min(1).default(20),
  hitsPerSession: z.coerce.number().int().min(0).default(3),
});

export const searchRoutes = new Hono<ApiEnv>()
  .get('/search', checked('query', searchSchema), async (c) => {
    const { engine } = c.var;
    const redacts = engine.context.settings().maskSecrets;
    const results = await engine.run('search', { ...c.req.valid('query'), redacts });
    if (results.indexed.done < results.indexed.total) c.var.workspace.current.follower.resumeStages();
    return c.json(results);
  })
  .get('/sessions/:id/find', checked('query', z.object({ text: z.string().max(1000) })), async (c) =>
    c.json(await c.var.engine.run('find', { id: c.req.param('id'), ...c.req.valid('query') })),
  );
