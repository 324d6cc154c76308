import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';

test('the command to resume a recovered session is given only once it is restored', async () => {
  const home = scratch();
  const path = putTranscript(home, SAMPLE_ID);
  const cli = commandLine(home);
  await cli.run('index');
  rmSync(path);
  const [{ id }] = await cli.json('list');
  expect(await cli.run('resume', id, '--print')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Restore it first'),
  });
  expect((await cli.run('restore', id)).stdout).toContain(`claude --resume ${SAMPLE_ID}`);
});

test('restoring over an emptied file says to remove it, and works once that is done', async () => {
  const home = scratch();
  const path = putTranscript(home, SAMPLE_ID);
  const whole = readFileSync(path, 'utf8');
  const cli = commandLine(home);
  await cli.run('index');
  putTranscript(home, SAMPLE_ID, '');
  await cli.run('index');
  expect(await cli.run('restore', SAMPLE_ID)).toMatchObject({
    status: 1,
    stderr: `carryover: ${path} is empty, but is never overwritten. Remove it first, then restore again.\n`,
  });
  rmSync(path);
  await cli.run('restore', SAMPLE_ID);
  expect(readFileSync(path, 'utf8')).toBe(whole);
  await cli.run('index');
  expect(await cli.json('list')).toMatchObject([{ nativeId: SAMPLE_ID, sourceGone: false }]);
});

const TALK = [
  { kind: 'prompt', text: 'Look around.' },
  { kind: 'reply', text: 'Done.' },
];

test.each([
  ['opencode', /neither resumed nor restored.* database.* Export it, or hand its baton/],
  ['hermes', /neither resumed nor restored.* database/],
  ['claude-desktop', /can be restored, but no command resumes it/],
])('resuming a lost %s session gives no advice that cannot be followed', async (harness, advice) => {
  const home = scratch();
  // Claude Desktop's Cowork sessions work in such a folder, and have no command.
  await writeSample(home, harness, TALK, { cwd: '/sessions/quiet' });
  const cli = commandLine(home);
  await cli.run('index');
  for (const folder of readdirSync(home)) rmSync(join(home, folder), { recursive: true });
  const [{ id }] = await cli.json('list');
  const { status, stderr } = await cli.run('resume', id, '--print');
  expect([status, stderr]).toEqual([1, expect.stringMatching(advice)]);
});

test('restoring warns of a clean-up that goes by the date inside a session, until its limit is raised', async () => {
  const home = scratch();
  await writeSample(home, 'gemini-cli', TALK, { startedAt: Date.now() - 40 * 86_400_000 });
  const { engine, archive, sessions } = await indexHome(home);
  await archive();
  rmSync(join(home, '.gemini/tmp'), { recursive: true });
  await archive();
  const restore = () => engine.run('restore', sessions()[0].id);
  expect((await restore()).warning).toContain(
    `set general.sessionRetention.maxAge: "3650d" in ${join(home, '.gemini/settings.json')}`,
  );
  await archive();
  expect(await engine.run('expiries', null)).toMatchObject([{ harness: 'gemini-cli', dueSoon: 1 }]);
  await engine.run('raiseRetention', 'gemini-cli');
  expect(await restore()).toEqual({ written: [], skipped: [] });
});

test.each(['opencode', 'cursor-cli'])(
  'a session deleted from a database of %s is recovered, and says why it stays ours',
  async (harness) => {
    const home = scratch();
    // Claude Desktop's Cowork sessions work in such a folder, and have no command.
    await writeSample(home, harness, TALK, { cwd: '/sessions/quiet' });
    const { engine, archive, sessions, events } = await indexHome(home);
    await archive();
    const expected = events();
    for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
    await writeSample(home, harness, TALK, { id: SAMPLE_ID.replace('3f2a', '7777'), startedAt: Date.UTC(2026, 3, 1) });
    await archive();
    expect([sessions().map(({ sourceGone }) => sourceGone), events()]).toEqual([[true, false], expected]);
    await expect(engine.run('restore', sessions()[0].id)).rejects.toThrow(
      /keeps this session in a database.*Export it/,
    );
  },
);

test('a Gemini CLI session keeps its folder when it is restored without the file that named it', async () => {
  const home = scratch();
  await writeSample(home, 'gemini-cli', [
    { kind: 'prompt', text: 'Plot the tides' },
    { kind: 'reply', text: 'Plotted' },
  ]);
  const first = await indexHome(home);
  await first.archive();
  rmSync(join(home, '.gemini'), { recursive: true });
  await first.archive();
  const { written } = await first.engine.run('restore', first.sessions()[0].id);
  await first.archive();
  expect(first.sessions()).toMatchObject([{ project: '/work/atlas', sourceGone: false }]);

  appendFileSync(written[0], `${JSON.stringify({ id: 'more', type: 'user', content: 'And the winds' })}\n`);
  await first.archive();
  await first.engine.close();
  deleteIndex(first.dataDir);
  const rebuilt = await indexHome(home, { dataDir: first.dataDir });
  expect(rebuilt.sessions()).toMatchObject([{ project: '/work/atlas', prompts: 2 }]);

  put(join(written[0], '../../.project_root'), '/work/moved');
  await rebuilt.archive();
  expect(rebuilt.sessions()).toMatchObject([{ project: '/work/moved' }]);
});

test.each(['claude-code', 'codex', 'gemini-cli', 'pi'])(
  '%s is restored under a home that has moved, and counts once',
  async (harness) => {
    const [former, present] = ['former', 'present'].map((name) => join(scratch(), name));
    await writeSample(former, harness, TALK);
    const before = commandLine(former, { cwd: scratch() });
    await before.run('index');
    const [[{ id, events }], { total }] = [await before.json('list'), await before.json('usage')];
    const names = readdirSync(former, { recursive: true });
    const logs = names.filter((name) => name.includes(SAMPLE_ID.slice(0, 8)) && /\.jsonl?$/.test(name));
    const contents = logs.map((name) => readFileSync(join(former, name), 'utf8'));
    renameSync(former, present);
    for (const name of logs) rmSync(join(present, name));

    const cli = commandLine(present, { dataDir: before.dataDir });
    expect(await cli.json('list')).toMatchObject([{ id, sourceGone: true }]);
    expect((await cli.json('restore', id)).written).not.toEqual([]);
    expect(logs.map((name) => readFileSync(join(present, name), 'utf8'))).toEqual(contents);
    await cli.run('index');
    expect(await cli.json('list')).toMatchObject([{ id, events, sourceGone: false }]);
    expect((await cli.json('usage')).total).toEqual(total);
  },
);

test('a Gemini CLI session that is restored on a new machine keeps its folder', async () => {
  const [former, present] = [scratch(), scratch()];
  await writeSample(former, 'gemini-cli', TALK, { cwd: '/work/tides' });
  const { dataDir, run } = commandLine(former, { cwd: present });
  await run('index');
  rmSync(former, { recursive: true });
  const cli = commandLine(present, { dataDir });
  await cli.json('restore', SAMPLE_ID);
  await cli.run('index');
  expect(await cli.json('list')).toMatchObject([{ cwd: '/work/tides', sourceGone: false }]);
  rmSync(join(present, '.gemini'), { recursive: true });
  expect(await cli.json('list')).toMatchObject([{ cwd: '/work/tides', sourceGone: true }]);
});
