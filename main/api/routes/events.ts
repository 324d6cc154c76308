import { Hono } from 'hono';
import * as z from 'zod';
import { NotFoundError, UserError } from '../../../shared/errors.ts';
import { isRasterImage, type SourceFindings, TEXT_FIELDS } from '../../../shared/timeline.ts';
import { sourceReport } from '../../index/query/problems.ts';
import { getSession } from '../../index/query/sessions.ts';
import { readJob } from '../../index/source-rows.ts';
import { type ApiEnv, checked } from '../environment.ts';

/** A record can be a line of 80 MB. */
export const RAW_CHARACTERS = 200_000;

export const natural = z
  .string()
  .regex(/^\d{1,15}$/, 'Expected a whole number')
  .transform(Number);
const session = z.object({ id: z.string() });
const event = session.extend({ seq: natural });
const itemOfEvent = event.extend({ index: natural });

export const eventRoutes = new Hono<ApiEnv>()
  .get('/sessions/:id/opening', async (c) => c.json(await c.var.engine.run('opening', c.req.param('id'))))
  .get(
    '/sessions/:id/outline',
    checked('query', z.object({ generation: natural.optional(), revision: natural.optional() })),
    async (c) => c.json(await c.var.engine.run('outline', { id: c.req.param('id'), ...c.req.valid('query') })),
  )
  .get('/sessions/:id/event-pages/:page', checked('param', session.extend({ page: natural })), async (c) =>
    c.json(await c.var.engine.run('eventPage', c.req.valid('param'))),
  )
  .get(
    '/sessions/:id/events/:seq/text',
    checked('param', event),
    checked('query', z.object({ field: z.enum(TEXT_FIELDS), part: natural })),
    async (c) => c.json(await c.var.engine.run('eventText', { ...c.req.valid('param'), ...c.req.valid('query') })),
  )
  .get('/sessions/:id/events/:seq/edits', checked('param', event), async (c) =>
    c.json(await c.var.engine.run('eventEdits', c.req.valid('param'))),
  )
  .get('/sessions/:id/events/:seq/records', checked('param', event), async (c) =>
    c.json(await c.var.engine.run('eventCopies', c.req.valid('param'))),
  )
  .get('/sessions/:id/events/:seq/records/:index', checked('param', itemOfEvent), async (c) => {
    const { id, seq, index } = c.req.valid('param');
    const ref = (await c.var.engine.run('eventCopies', { id, seq }))[index];
    if (!ref) throw new NotFoundError('The event has no such record.');
    return c.json(await c.var.engine.run('rawRecord', { id, ref, limit: RAW_CHARACTERS }));
  })
  .get('/sessions/:id/events/:seq/images/:index', checked('param', itemOfEvent), async (c) => {
    const { mediaType, bytes } = await c.var.engine.run('image', c.req.valid('param'));
    if (!isRasterImage(mediaType)) throw new UserError(`Images of type ${mediaType} are not shown.`);
    return c.body(new Uint8Array(bytes), 200, { 'Content-Type': mediaType });
  })
  .get('/sessions/:id/findings', (c) => {
    const { index } = c.var.engine.context;
    const { source } = getSession(index, c.req.param('id'));
    const { problems = [], unknown = [] } = sourceReport(index, source) ?? {};
    const path = readJob(index, source)?.source.parts[0]?.path ?? null;
    return c.json({ path, problems, unknown } satisfies SourceFindings);
  });
