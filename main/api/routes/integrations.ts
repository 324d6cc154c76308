import { Hono } from 'hono';
import * as z from 'zod';
import { buildOnDisk } from '../../engine/build-id.ts';
import { mcpSetups } from '../../engine/mcp-setups.ts';
import { currentRuntime } from '../../engine/self-command.ts';
import { Service } from '../../engine/service/service.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { type ApiEnv, checked } from '../environment.ts';

/** On the user's own folders, even while the window shows the demo. */
function serviceOf({ own }: Workspace): Service {
  return new Service(own, currentRuntime(), buildOnDisk());
}

export const integrationRoutes = new Hono<ApiEnv>()
  .get('/mcp-setups', checked('query', z.object({ reach: z.enum(['project', 'all']) })), (c) =>
    c.json(mcpSetups(c.var.workspace.own, c.req.valid('query').reach === 'all' ? ['--all-projects'] : [])),
  )
  .get('/service', async (c) => c.json(await serviceOf(c.var.workspace).status()))
  .post(
    '/service',
    checked('json', z.object({ action: z.enum(['install', 'stop', 'restart', 'uninstall']) })),
    async (c) => {
      const service = serviceOf(c.var.workspace);
      await service[c.req.valid('json').action]();
      return c.json(await service.status());
    },
  );
