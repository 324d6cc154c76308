import { readdirSync } from 'node:fs';
import { constants, getPriority } from 'node:os';
import { expect, test, vi } from 'vitest';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { startingAt, writeHistory } from '../usage/history.ts';

const { PRIORITY_LOW } = constants.priority;

function givesWay(thread) {
  try {
    return getPriority(thread) === PRIORITY_LOW;
  } catch {
    // It has ended since it was listed.
    return false;
  }
}

const canTell = process.platform === 'linux' && getPriority() < PRIORITY_LOW;

test.runIf(canTell)('the thread that counts lost rules gives way, and no other does', async () => {
  const { pid } = await startServer(writeHistory());
  const lowered = () => readdirSync(`/proc/${pid}/task`).map(Number).filter(givesWay);
  await vi.waitUntil(() => lowered().length > 0, { timeout: 30_000 });
  expect(lowered()).toHaveLength(1);
  expect(lowered()).not.toContain(pid);
});

// The engine ignores a rehearsal that fails, so only this would tell of one that always does.
test.each([[[]], [['Say "hello" -to NEAR( everyone*']]])('a rehearsal succeeds on the titles %j', async (titles) => {
  const home = scratch();
  for (const title of titles) startingAt('2026-04-11T12:00Z', 1).user(title).save(home);
  const { engine } = await indexHome(home);
  await expect(engine.run('rehearse', null)).resolves.toBeUndefined();
});
