import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addPath, removePath } from '../../main/engine/source-settings.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

test('a look at a backup does not cost a recovered session its copy', async () => {
  const [home, backup] = [scratch(), scratch()];
  const path = putTranscript(home, 's');
  putTranscript(backup, 's');
  const { engine, archive, sessions } = await indexHome(home);
  await archive();
  rmSync(path);
  addPath(engine.context.locations, backup);
  await archive();
  removePath(engine.context.locations, backup);
  await archive();
  expect(sessions().map(({ sourceGone }) => sourceGone)).toEqual([true]);
  expect((await engine.run('restore', sessions()[0].id)).written).toEqual([path]);
});

test('an older backup does not hide the later turns of a session that was deleted', async () => {
  const [home, backup] = [scratch(), scratch()];
  const path = putTranscript(home, 's', turns('s', 3));
  putTranscript(backup, 's', turns('s', 1));
  const { engine, archive, sessions } = await indexHome(home);
  addPath(engine.context.locations, backup);
  await archive();
  rmSync(path);
  await archive();
  expect(sessions().map(({ relation, usage }) => [relation, usage.input])).toEqual([
    [null, 10],
    ['version', 20],
  ]);
});
