import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('ids outlast the index, and can be shortened or given as the harness has them', async () => {
  const home = scratch();
  putTranscript(home, 'abc-1');
  putTranscript(home, 'abc-2');
  const cli = commandLine(home);
  const listed = await cli.json('list', '--all');
  rmSync(join(cli.dataDir, 'index.db'));
  const { id } = listed.find(({ nativeId }) => nativeId === 'abc-1');
  // The recipe for ids is a promise to users: their stars and archives hold them.
  expect(id).toBe('9d820aa409f449e6');
  expect((await cli.json('show', id.slice(0, 6))).session.nativeId).toBe('abc-1');
  expect(await cli.json('show', 'abc-1')).toMatchObject({
    session: { id, harness: 'claude-code', parentId: null, title: 'question 0', cwd: '/work/atlas', sourceGone: false },
    usage: { input: 10, output: 5, cacheRead: 0, cacheWrite: 0 },
    events: [
      { kind: 'prompt', text: 'question 0', copies: 1, at: '2026-03-09T10:00:00.000Z' },
      { kind: 'reply', text: 'answer 0', copies: 1 },
    ],
  });
  expect(await cli.run('show', 'abc')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('fits more than one session'),
  });
});

test('"last" is the newest session of the project that the current folder lies in', async () => {
  const [home, project] = [scratch(), scratch()];
  mkdirSync(join(project, 'src'));
  putTranscript(home, 'old', turns('old', 1, { cwd: project }));
  putTranscript(home, 'new', turns('new', 2, { cwd: project }));
  putTranscript(home, 'elsewhere', turns('elsewhere', 3));
  expect((await commandLine(home, { cwd: join(project, 'src') }).json('show', 'last')).session.nativeId).toBe('new');
  const outside = commandLine(home);
  const [newest] = await outside.json('list');
  expect(await outside.run('show', 'last')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`The newest elsewhere is ${newest.id.slice(0, 8)}: question 0`),
  });
});

test('the exit status tells done, failed and wrong usage apart', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', `${asText(turns('s', 1))}oops\n`);
  const cli = commandLine(home);
  expect(await cli.json('index')).toMatchObject({ sessions: 1, problems: [{ path, line: 3 }] });
  expect((await cli.run('doctor')).stdout).toContain(`${path}:3: Not valid JSON`);
  const statuses = [];
  for (const args of [['--help'], ['show', 'nothing'], ['show'], ['list', '--since', '2026-02-30'], ['frobnicate']]) {
    statuses.push((await cli.run(...args)).status);
  }
  expect(statuses).toEqual([0, 1, 2, 2, 2]);
});

test("a session's escape sequences never reach the terminal", async () => {
  const home = scratch();
  const hostile = 'a\u001b]0;owned\u0007b\u001b[2Jc\u009b1md';
  const steps = [
    { kind: 'prompt', text: hostile },
    { kind: 'shell', command: hostile, output: hostile, exitCode: 1 },
  ];
  await writeSample(home, 'claude-code', steps, { title: hostile, cwd: `/work/${hostile}`, branch: hostile });
  const cli = commandLine(home);
  const [{ id }] = await cli.json('list');
  for (const args of [['list'], ['show', id, '--full'], ['show', id, '--json']]) {
    const { stdout } = await cli.run(...args);
    expect(stdout).toMatch(/abc1md/);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});

test("--home ignores the variables that move a harness's store", async () => {
  const [home, moved] = [scratch(), scratch()];
  putTranscript(moved, 's');
  expect(await commandLine(home, { env: { CLAUDE_CONFIG_DIR: join(moved, '.claude') } }).json('list')).toEqual([]);
});

test("the demo stays apart from the user's data", async () => {
  const home = scratch();
  const cli = commandLine(home);
  expect((await cli.json('list', '--all', '--demo')).length).toBeGreaterThan(20);
  expect([await cli.json('list'), readdirSync(home)]).toEqual([[], []]);
});

test.runIf(process.platform === 'linux')('without a display, the app says so and serves the window', async () => {
  const server = await startServer(scratch(), { args: ['app'] });
  expect(await (await fetch(server.address)).text()).toContain('<title>Carryover</title>');
  expect(server.stderr()).toContain('There is no display, so the same window is served to your browser instead.\n');
});
