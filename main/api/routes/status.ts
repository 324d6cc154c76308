import { statSync } from 'node:fs';
import { Hono } from 'hono';
import * as z from 'zod';
import type { WindowStatus } from '../../../shared/status.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { settingsPath } from '../../user/settings-file.ts';
import { type ApiEnv, checked } from '../environment.ts';

/** Electron is reported never to abort a request, so a poll ends by itself. */
const LONG_POLL_MS = 25_000;
/** Other processes' writes, and the batches of one long source, are announced by nobody. */
const GLANCE_MS = 1000;

function statusOf(workspace: Workspace): WindowStatus {
  const { engine, follower, isDemo } = workspace.current;
  // Every window must hear of a setting that was changed elsewhere, and of masking above all.
  const settingsTime = statSync(settingsPath(engine.context.locations.dataDir), { throwIfNoEntry: false })?.mtimeMs;
  const status = { ...follower.status, version: `${Number(isDemo)}.${engine.version}.${settingsTime ?? 0}`, isDemo };
  return { ...status, token: JSON.stringify(Object.values(status)) };
}

function nextSign(workspace: Workspace): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      stopListening();
      resolve();
    };
    const timer = setTimeout(wake, GLANCE_MS).unref();
    const stopListening = workspace.current.engine.listen(wake);
  });
}

export const statusRoutes = new Hono<ApiEnv>()
  .get('/status', checked('query', z.object({ after: z.string().optional() })), async (c) => {
    const { workspace } = c.var;
    const deadline = Date.now() + LONG_POLL_MS;
    let status = statusOf(workspace);
    while (status.token === c.req.valid('query').after && Date.now() < deadline) {
      await nextSign(workspace);
      if (c.req.raw.signal.aborted) break;
      await workspace.ready();
      status = statusOf(workspace);
    }
    return c.json(status);
  })
  .post('/refresh', (c) => {
    void c.var.workspace.current.follower.refresh();
    return c.json({});
  })
  .put('/demo', checked('json', z.object({ shown: z.boolean() })), async (c) => {
    await c.var.workspace.showDemo(c.req.valid('json').shown);
    return c.json({});
  });
