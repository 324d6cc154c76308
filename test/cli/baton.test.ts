import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeDesktop, putProgram, ROUTE_STORY } from '../support/baton.ts';
import { commandLine } from '../support/cli.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const PATIENCE = { timeout: 30_000 };

async function setUp(session = {}) {
  const [home, cwd, desktop] = [scratch(), scratch(), fakeDesktop('claude', 'codex')];
  await writeSample(home, 'claude-code', ROUTE_STORY, { cwd, ...session });
  return { cwd, ...desktop, ...commandLine(home, { env: desktop.env }) };
}

test('prints the baton, and writes nothing unless asked', async () => {
  const { run, json, cwd, bin, log } = await setUp();
  const { markdown } = await json('baton', SAMPLE_ID);
  expect(await run('baton', SAMPLE_ID)).toEqual({ status: 0, stdout: markdown, stderr: '' });
  expect(readdirSync(cwd)).toEqual([]);
  putProgram(join(bin, 'pbcopy'), `cat > '${log}'`);
  const saved = join(cwd, '.carryover/BATON.md');
  expect((await run('baton', SAMPLE_ID, '--write', '--copy')).stderr).toBe(
    `Saved as ${saved}\nCopied to the clipboard.\n`,
  );
  expect([saved, log].map((path) => readFileSync(path, 'utf8'))).toEqual([markdown, markdown]);
});

test('starts the target on the saved baton', async () => {
  const { json, cwd, log } = await setUp();
  const { sessionId, saved } = await json('baton', SAMPLE_ID, '--to', 'codex', '--start');
  await expect
    .poll(() => readFileSync(log, 'utf8'), PATIENCE)
    .toBe(`${cwd}\nRead ${saved.ownPath} and carry on from it. It is Carryover baton v1 from session ${sessionId}.\n`);
});

test('resumes in a terminal, or prints the command', async () => {
  const { run, cwd, log } = await setUp();
  expect((await run('resume', SAMPLE_ID, '--print')).stdout).toBe(`cd ${cwd} && claude --resume ${SAMPLE_ID}\n`);
  expect((await run('resume', SAMPLE_ID)).status).toBe(0);
  await expect.poll(() => readFileSync(log, 'utf8'), PATIENCE).toBe(`${cwd}\n--resume\n${SAMPLE_ID}\n`);
});

test.each([
  [['baton', '--budget', '5'], 2, 'Expected a whole number of 100 or more'],
  [['baton', '--to', 'nobody'], 2, 'Unknown target "nobody"'],
  [['baton', '--to', 'web', '--start'], 2, 'Web chat cannot be started from here'],
  [['baton', '--write'], 1, "The session's folder /work/gone is not on this machine"],
  [['resume'], 1, 'is not on this machine. The command is: cd /work/gone && claude'],
])('explains %j', async (args, status, message) => {
  const { run } = await setUp({ cwd: '/work/gone' });
  expect(await run(...args, SAMPLE_ID)).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
});
