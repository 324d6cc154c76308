import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openTerminal } from '../../main/engine/terminal.ts';
import { fakeDesktop, putProgram } from '../support/baton.ts';
import { scratch } from '../support/scratch.ts';

const PATIENCE = { timeout: 30_000 };
const WORDS = ['$(touch made)', "it's `touch made`; touch made", '*', '', '-n'];

test.each(['linux', 'darwin'])('passes the folder and every word as they are on %s', async (platform) => {
  const { log, env } = fakeDesktop('agent');
  const [cwd, dataDir] = [join(scratch(), `a "b" $(touch made) 'c'`), scratch()];
  mkdirSync(cwd);
  await openTerminal({ command: ['agent', ...WORDS], cwd, dataDir }, { platform, env });
  await expect.poll(() => readFileSync(log, 'utf8'), PATIENCE).toBe(`${[cwd, ...WORDS].join('\n')}\n`);
  expect([readdirSync(cwd), readdirSync(dataDir)]).toEqual([[], []]);
});

test('gives Windows the job as data, and refuses what a batch file would read as syntax', async () => {
  const { bin, log, env } = fakeDesktop('agent.cmd');
  const ComSpec = putProgram(join(bin, 'cmd'), `printf '%s' "$CARRYOVER_JOB" > '${log}'`);
  const cwd = scratch();
  const open = (word) =>
    openTerminal({ command: ['agent', word], cwd, dataDir: cwd }, { platform: 'win32', env: { ...env, ComSpec } });
  await open("it's $fine");
  await expect
    .poll(() => JSON.parse(readFileSync(log, 'utf8')), PATIENCE)
    .toEqual({ folder: cwd, program: join(bin, 'agent.cmd'), words: ["it's $fine"] });
  await expect(open('a & b')).rejects.toThrow('cannot pass on safely');
});

test("finds a program that only the user's shell has on its PATH", async () => {
  const { bin, log, env } = fakeDesktop('agent');
  const SHELL = putProgram(join(bin, 'shell'), `echo Welcome; echo 'PATH=${env.PATH}'`);
  const cwd = scratch();
  await openTerminal(
    { command: ['agent'], cwd, dataDir: scratch() },
    { platform: 'linux', env: { ...env, PATH: '/bin', SHELL } },
  );
  await expect.poll(() => readFileSync(log, 'utf8'), PATIENCE).toBe(`${cwd}\n`);
});

test('says what is missing', async () => {
  const [bin, cwd, dataDir] = [scratch(), scratch(), scratch()];
  putProgram(join(bin, 'agent'), 'true');
  const refusal = (job, env) =>
    openTerminal(
      { command: ['agent'], cwd, dataDir, ...job },
      { platform: 'linux', env: { PATH: bin, DISPLAY: ':fake', ...env } },
    ).catch(({ message }) => message);
  expect([
    await refusal({ cwd: join(cwd, 'gone') }),
    await refusal({ command: ['other'] }),
    await refusal({}, { DISPLAY: undefined }),
    await refusal({}),
  ]).toEqual([
    `The session's folder ${join(cwd, 'gone')} is not on this machine.`,
    'The program "other" is not installed, or not on the PATH.',
    'There is no display on which to open a terminal.',
    'No terminal program was found. Name yours in the TERMINAL environment variable.',
  ]);
});
