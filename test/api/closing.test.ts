import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { putProgram, ROUTE_STORY } from '../support/baton.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';

test('says nothing more when it is stopped in the middle of a request', async () => {
  const [home, cwd, bin] = [scratch(), scratch(), scratch()];
  await writeSample(home, 'claude-code', ROUTE_STORY, { cwd });
  // A baton waits for git, and this one answers only once its folder has been cleared away.
  const asked = join(bin, 'asked');
  putProgram(join(bin, 'git'), `touch '${asked}'; while [ -e '${asked}' ]; do sleep 0.1; done`);
  const server = await startServer(home, { env: { PATH: `${bin}:/usr/bin:/bin` } });
  await server.settled();
  const [{ id }] = (await server.api('sessions')).rows;
  const before = server.stderr();
  const request = server.api(`sessions/${id}/baton`, 'POST', {}).catch(() => 'cut off');
  await vi.waitUntil(() => existsSync(asked), { timeout: 30_000 });
  expect(await server.stop()).toEqual([0, null]);
  expect([await request, server.stderr()]).toEqual(['cut off', before]);
});
