import { appendFileSync, rmSync, utimesSync } from 'node:fs';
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

test('with the archive on, list and search say when changes have waited for a copy, and how copies are made', async () => {
  const { home, files } = homeWithTwo();
  const { run, dataDir } = commandLine(home);
  const notes = async () => [(await run('list')).stderr, (await run('search', 'begin')).stderr];
  const longAgo = new Date('2026-03-02T12:00Z');
  for (const file of files) utimesSync(file, longAgo, longAgo);
  expect((await run('archive', 'on')).stdout).toContain('while the window or `carryover watch` runs');
  expect(await notes()).toEqual(['', '']);
  rmSync(join(dataDir, 'index.db'));
  expect(await notes()).toEqual(['', '']);

  appendFileSync(files[0], '\n');
  expect(await notes()).toEqual(['', '']);
  utimesSync(files[0], longAgo, longAgo);
  const behind = expect.stringContaining('The archive is behind, with changes from 2026-03-02 on not copied.');
  expect(await notes()).toEqual([behind, behind]);
  await run('index');
  expect(await notes()).toEqual(['', '']);

  const added = startingAt('2026-03-01T12:00Z', 3).user('Begin').save(home);
  utimesSync(added, longAgo, longAgo);
  expect(await notes()).toEqual([behind, behind]);
  await run('archive', 'off');
  expect(await notes()).toEqual(['', '']);
});

test('show says that a session is recovered', async () => {
  const { home, files } = homeWithTwo();
  const { run, json } = commandLine(home);
  await run('archive', 'on');
  rmSync(files[0]);
  const sessions = await json('list');
  const says = async ({ id }) => (await run('show', id)).stdout.split('\n')[1].endsWith(' · recovered');
  expect(await Promise.all(sessions.map(says))).toEqual(sessions.map(({ sourceGone }) => sourceGone));
  expect(sessions.filter(({ sourceGone }) => sourceGone)).toHaveLength(1);
});
