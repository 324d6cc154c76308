import { Hono } from 'hono';
import * as z from 'zod';
import type { Overview } from '../../../shared/overview.ts';
import { changeSettings } from '../../user/settings.ts';
import { type ApiEnv, checked } from '../environment.ts';

export const overviewRoutes = new Hono<ApiEnv>()
  .get('/overview', async (c) => {
    const { context } = c.var.engine;
    const { home, dataDir } = context.locations;
    const { theme, maskSecrets } = context.settings();
    const frame = {
      theme,
      maskSecrets,
      home,
      dataDir,
      platform: process.platform,
      isDesktop: c.var.native !== undefined,
    };
    return c.json({ ...(await c.var.engine.run('facets', null)), ...frame } satisfies Overview);
  })
  .put('/masking', checked('json', z.object({ maskSecrets: z.boolean() })), (c) => {
    changeSettings(c.var.engine.context.locations.dataDir, () => c.req.valid('json'));
    return c.json({});
  })
  .put('/theme', checked('json', z.object({ theme: z.enum(['system', 'light', 'dark']) })), (c) => {
    changeSettings(c.var.engine.context.locations.dataDir, () => c.req.valid('json'));
    return c.json({});
  });
