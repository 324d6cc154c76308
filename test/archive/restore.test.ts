import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { SAMPLE_ID } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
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
