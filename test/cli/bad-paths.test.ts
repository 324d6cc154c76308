import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';

const IN_A_FILE = 'a part of its path is a file, not a folder';
const failure = (message) => ({ status: 1, stdout: '', stderr: `carryover: ${message}.\n` });

test.each([[['export', 'tides']], [['matrix']]])('%j says in words why --out cannot be written', async (command) => {
  const home = scratch();
  const file = putTranscript(home, 'tides');
  const cli = commandLine(home);
  for (const [out, cause] of [
    [join(home, 'missing', 'out.md'), 'its folder does not exist'],
    [join(file, 'out.md'), IN_A_FILE],
  ])
    expect(await cli.run(...command, '--out', out)).toEqual(failure(`Cannot write ${out}: ${cause}`));
});

test.each(['', 'below'])('a file in the place of a folder is named as the cause (%#)', async (below) => {
  const home = scratch();
  const path = join(put(join(home, 'file'), 'text'), below);
  const cli = commandLine(home, { dataDir: path });
  expect(await cli.run('list')).toEqual(failure(`Cannot open ${join(path, 'state.db')}: ${IN_A_FILE}`));
  expect(await cli.run('list', '--demo')).toEqual(failure(`Cannot write ${join(path, 'demo')}: ${IN_A_FILE}`));
  expect(await commandLine(path, { cwd: home }).run('list')).toEqual(failure(`--home ${path} is not a folder`));
});

test.runIf(process.platform === 'linux')('a data folder that the system will not make ends the command', async () => {
  const cli = commandLine(scratch(), { dataDir: '/proc/no/folder' });
  expect(await cli.run('list')).toEqual(failure('Cannot open /proc/no/folder/state.db: its folder does not exist'));
});
