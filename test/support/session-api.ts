import { createApp } from '../../main/api/app.ts';
import { indexHome, writeSample } from './indexed.ts';
import { scratch } from './scratch.ts';

/** A real workspace would start threads, which need the build. */
export function appOver(engine) {
  return createApp({ current: { engine }, async ready() {}, noteFailure() {} });
}

/** The API over one made-up Claude Code session, in this thread. A path without a leading slash is the session's. */
export async function sessionApi(steps, session = {}) {
  const home = scratch();
  const write = (all) => writeSample(home, 'claude-code', all, session);
  await write(steps);
  const indexed = await indexHome(home);
  const app = appOver(indexed.engine);
  const request = (path, method = 'GET', body = undefined) =>
    app.request(path.startsWith('/') ? `/api${path}` : `/api/sessions/${indexed.sessions()[0].id}/${path}`, {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  const text = async (path) => (await request(path)).text();
  return { ...indexed, home, write, request, text, get: async (path) => JSON.parse(await text(path)) };
}
