import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { prompt, reply } from '../support/history.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

async function oneSession(cwd = scratch()) {
  const home = scratch();
  await writeSample(home, 'claude-code', [prompt('Plot the tides'), reply('Plotted')], { cwd });
  return { home, ...commandLine(home) };
}

test('handing off says when no hook could take the handoff up', async () => {
  const { run } = await oneSession();
  const handOff = () => run('checkpoint', SAMPLE_ID, '--hand-off');
  expect(await handOff()).toMatchObject({ status: 0, stderr: expect.stringContaining('`carryover hooks install`') });
  await run('hooks', 'install', 'claude-code');
  expect(await handOff()).toMatchObject({ status: 0, stderr: '' });
});

test('restoring says when the folder to resume in is gone', async () => {
  const cwd = join(scratch(), 'atlas');
  const { home, run } = await oneSession(cwd);
  const restoreDeleted = async () => {
    await run('index');
    rmSync(join(home, '.claude/projects'), { recursive: true });
    return (await run('restore', SAMPLE_ID)).stdout;
  };
  expect(await restoreDeleted()).toContain(`${cwd} is not on this machine.\nResume it with`);
  mkdirSync(cwd);
  expect(await restoreDeleted()).toMatch(/^Restored .*\nResume it with/);
});
