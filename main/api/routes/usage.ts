import { Hono } from 'hono';
import * as z from 'zod';
import { NotFoundError } from '../../../shared/errors.ts';
import { periodStart, timeOfKey } from '../../../shared/periods.ts';
import { PAGE_REQUESTS, REQUEST_ORDERS } from '../../../shared/session-usage.ts';
import { GROUPINGS } from '../../../shared/usage-report.ts';
import { priceTable } from '../../analysis/price-table.ts';
import { priceRuleSchema } from '../../user/settings.ts';
import { type ApiEnv, checked } from '../environment.ts';
import { natural, RAW_CHARACTERS } from './events.ts';

const name = z.string().optional();
// Days, not times: a browser on another machine can be in another time zone than the one that days are counted in.
const day = z.iso.date().transform(timeOfKey);
const usageQuery = z.object({
  by: z.enum(GROUPINGS),
  since: day.optional(),
  until: day.transform((time) => periodStart('day', time, 1)).optional(),
  harness: name,
  project: name,
  branch: name,
  model: name,
  sessions: z.array(z.string()).optional(),
});

/** Reports are asked for by POST, since a selection of sessions can outgrow an address. */
export const usageRoutes = new Hono<ApiEnv>()
  .post('/usage', checked('json', usageQuery), async (c) =>
    c.json(await c.var.engine.run('usage', c.req.valid('json'))),
  )
  .post(
    '/usage/sessions',
    checked('json', usageQuery.extend({ key: z.string().nullish(), limit: z.int().positive() })),
    async (c) => c.json(await c.var.engine.run('usageSessions', c.req.valid('json'))),
  )
  .get('/sessions/:id/usage', async (c) => c.json(await c.var.engine.run('usageOfSession', c.req.param('id'))))
  .get('/sessions/:id/output-costs', async (c) => c.json(await c.var.engine.run('outputCosts', c.req.param('id'))))
  .get(
    '/sessions/:id/requests',
    checked('query', z.object({ order: z.enum(REQUEST_ORDERS), page: natural })),
    async (c) => c.json(await c.var.engine.run('requests', { id: c.req.param('id'), ...c.req.valid('query') })),
  )
  .get('/sessions/:id/requests/:number', checked('param', z.object({ id: z.string(), number: natural })), async (c) => {
    const { id, number } = c.req.valid('param');
    const page = await c.var.engine.run('requests', {
      id,
      order: 'sent',
      page: Math.floor((number - 1) / PAGE_REQUESTS),
    });
    const request = page.find((candidate) => candidate.number === number);
    if (!request) throw new NotFoundError(`The session has no request ${number}.`);
    return c.json({
      request,
      raw: await c.var.engine.run('rawRecord', { id, ref: request.record, limit: RAW_CHARACTERS }),
    });
  })
  .get('/prices/table', (c) => c.json(priceTable()))
  .get('/prices', async (c) => c.json(await c.var.engine.run('modelPrices', undefined)))
  .put(
    '/prices',
    checked('json', z.object({ model: z.string().min(1), rule: z.nullable(priceRuleSchema) })),
    async (c) => {
      await c.var.engine.run('setPrice', c.req.valid('json'));
      c.var.engine.announce();
      return c.json({});
    },
  );
