import { Hono } from 'hono';
import * as z from 'zod';
import { FILE_SIDES } from '../../../shared/files.ts';
import { ATTACHMENT } from '../attachment.ts';
import { type ApiEnv, checked } from '../environment.ts';
import { natural } from './events.ts';

const file = z.object({ path: z.string() });
const moment = file.extend({ seq: natural, side: z.enum(FILE_SIDES) });

export const fileRoutes = new Hono<ApiEnv>()
  .get('/sessions/:id/files', async (c) => c.json(await c.var.engine.run('sessionFiles', c.req.param('id'))))
  .get('/sessions/:id/files/steps', checked('query', file), async (c) =>
    c.json(await c.var.engine.run('fileSteps', { id: c.req.param('id'), ...c.req.valid('query') })),
  )
  .get('/sessions/:id/files/version', checked('query', moment), async (c) =>
    c.json(await c.var.engine.run('fileVersion', { id: c.req.param('id'), ...c.req.valid('query') })),
  )
  .get(
    '/sessions/:id/files/content',
    checked('query', moment.extend({ acceptUncertain: z.stringbool().default(false) })),
    async (c) =>
      c.body(
        await c.var.engine.run('fileContent', { id: c.req.param('id'), ...c.req.valid('query') }),
        200,
        ATTACHMENT,
      ),
  );
