import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { put, scratch } from '../support/scratch.ts';
import { startingAt } from '../usage/history.ts';

function homeWithTwo() {
  const home = scratch();
  return { home, files: [1, 2].map((number) => startingAt('2026-03-01T12:00Z', number).user('Begin').save(home)) };
}

test('sessions that exist nowhere else are named only when there are some', async () => {
  const { home, files } = homeWithTwo();
  const { run } = commandLine(home);
  expect((await run('archive', 'on')).stdout).toContain(' 2 listed sessions.\n');
  rmSync(files[0]);
  expect((await run('archive')).stdout).toContain(' 2 listed sessions, of which 1 exists nowhere else.\n');
  rmSync(files[1]);
  expect((await run('archive')).stdout).toContain(' 2 listed sessions, of which 2 exist nowhere else.\n');
});

test('a full archive says how many sessions go without a copy', async () => {
  const { run, dataDir } = commandLine(homeWithTwo().home);
  put(join(dataDir, 'settings.json'), JSON.stringify({ archive: { maxGigabytes: 0.000001 } }));
  expect((await run('archive', 'on')).stdout).toContain('so 2 sessions have no copy, or an outdated one.');
});
