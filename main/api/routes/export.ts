import { Hono } from 'hono';
import * as z from 'zod';
import { EXPORT_FORMATS } from '../../../shared/export.ts';
import { startExport } from '../../engine/export.ts';
import { ATTACHMENT } from '../attachment.ts';
import { type ApiEnv, checked } from '../environment.ts';

const choices = z.object({
  format: z.enum(EXPORT_FORMATS),
  redact: z.stringbool().default(true),
  anonymise: z.stringbool().default(false),
});

function streamOf(parts: AsyncIterable<string>): ReadableStream<Uint8Array> {
  const iterator = parts[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await iterator.next();
      if (done) stream.close();
      else stream.enqueue(Buffer.from(value));
    },
  });
}

export const exportRoutes = new Hono<ApiEnv>()
  .get('/sessions/:id/export/preview', async (c) =>
    c.json((await c.var.engine.run('surveyExport', { id: c.req.param('id'), redact: true })).preview),
  )
  .get('/sessions/:id/export', checked('query', choices), async (c) => {
    const { parts } = await startExport(c.var.engine, c.req.param('id'), c.req.valid('query'));
    return c.body(streamOf(parts), 200, ATTACHMENT);
  });
