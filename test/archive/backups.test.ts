import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addPath, removePath } from '../../main/engine/source-settings.ts';
import { deleteIndex } from '../../main/index/database.ts';
import { countedIn, indexHome } from '../support/indexed.ts';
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

test.each([
  [3, 1],
  [3, 0],
  [2, 1],
])('a session that came to a new home with %i of 3 turns and is cut to %i counts each once', async (brought, left) => {
  const [former, home] = [scratch(), scratch()];
  putTranscript(former, 's', turns('s', 3));
  const before = await indexHome(former);
  await before.archive();
  await before.engine.close();
  rmSync(former, { recursive: true });
  const { dataDir } = before;
  const indexed = await indexHome(home, { dataDir });
  for (const count of [brought, left]) {
    putTranscript(home, 's', turns('s', count));
    await indexed.archive();
  }
  const whole = { tokens: 45, requests: 3, events: 6 };
  expect(countedIn(indexed)).toEqual(whole);
  expect(indexed.sessions().filter(({ parentId }) => parentId === null)).toHaveLength(1);
  await indexed.engine.close();
  deleteIndex(dataDir);
  expect(countedIn(await indexHome(home, { dataDir }))).toEqual(whole);
});

test('a session with a version from each of two files is forgotten whole', async () => {
  const [home, backup] = [scratch(), scratch()];
  const homes = [backup, home];
  for (const each of homes) putTranscript(each, 's', turns('s', 3));
  const indexed = await indexHome(home);
  addPath(indexed.engine.context.locations, backup);
  await indexed.archive();
  for (const each of homes) putTranscript(each, 's', turns('s', 1));
  await indexed.archive();
  expect(countedIn(indexed)).toEqual({ tokens: 45, requests: 3, events: 6 });
  await indexed.engine.run('forget', indexed.sessions().find(({ parentId }) => parentId === null).id);
  expect(indexed.engine.context.archive().prepare('SELECT n FROM chunks').all()).toEqual([]);
});
