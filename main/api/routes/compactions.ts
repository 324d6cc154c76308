import { Hono } from 'hono';
import * as z from 'zod';
import type { DropReport } from '../../../shared/audit.ts';
import { itemId } from '../../analysis/identity.ts';
import { conversationOf } from '../../engine/audits/marks.ts';
import type { Engine } from '../../engine/engine.ts';
import { getSession } from '../../index/query/sessions.ts';
import { addMark, removeMark } from '../../user/marks.ts';
import { type ApiEnv, checked } from '../environment.ts';
import { giveUp, ticket, whileAwaited } from '../waits.ts';

const sentence = z.string().trim().min(1).max(20_000);
const markSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('dismissed'), itemId: z.string().regex(/^[0-9a-f]{16}$/), text: sentence }),
  z.object({ kind: z.literal('rule'), text: sentence }),
]);
const notesQuery = z.object({ asked: z.stringbool().optional(), ticket });
const pinSchema = z.object({ texts: z.array(sentence).min(1).readonly(), shared: z.boolean().optional() });

async function changeMarks(engine: Engine, id: string, change: (ids: [string, ...string[]]) => void): Promise<void> {
  const { index } = engine.context;
  change(conversationOf(index, getSession(index, id)));
  await engine.run('tallySession', id);
  engine.announce();
}

export const compactionRoutes = new Hono<ApiEnv>()
  .get('/matrix', async (c) => c.json(await c.var.engine.run('matrix', null)))
  .get('/sessions/:id/audit', checked('query', z.object({ ticket })), async (c) => {
    const audit = (signal: AbortSignal): Promise<DropReport> =>
      c.var.engine.run('audit', { id: c.req.param('id') }, signal);
    return c.json(await whileAwaited(c.req.raw, c.req.valid('query').ticket, audit));
  })
  .get('/sessions/:id/timeline-notes', checked('query', notesQuery), async (c) => {
    const query = c.req.valid('query');
    const input = { id: c.req.param('id'), isAsked: query.asked };
    return c.json(
      await whileAwaited(c.req.raw, query.ticket, (signal) => c.var.engine.run('timelineNotes', input, signal)),
    );
  })
  .delete('/waits/:ticket', (c) => {
    giveUp(c.req.param('ticket'));
    return c.json({});
  })
  .get('/sessions/:id/marks', async (c) => c.json(await c.var.engine.run('marks', c.req.param('id'))))
  .post('/sessions/:id/marks', checked('json', markSchema), async (c) => {
    const { engine } = c.var;
    const given = c.req.valid('json');
    const mark = given.kind === 'rule' ? { ...given, itemId: itemId('constraint', given.text) } : given;
    await changeMarks(engine, c.req.param('id'), (ids) => addMark(engine.context.state, ids, mark));
    return c.json({});
  })
  .delete('/sessions/:id/marks/:item', async (c) => {
    const { engine } = c.var;
    await changeMarks(engine, c.req.param('id'), (ids) => removeMark(engine.context.state, ids, c.req.param('item')));
    return c.json({});
  })
  .post('/sessions/:id/pin/plan', checked('json', pinSchema), async (c) =>
    c.json(await c.var.engine.run('planPin', { id: c.req.param('id'), ...c.req.valid('json') })),
  )
  .post('/sessions/:id/pin', checked('json', pinSchema.extend({ digest: z.string() })), async (c) =>
    c.json(await c.var.engine.run('pin', { id: c.req.param('id'), ...c.req.valid('json') })),
  );
