/** The mark of a copy that ends early, where its file is cut or restored instead of deleted once. */
import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const MARK = { copiedAt: expect.any(String), seenUntil: '2026-03-09T10:03:00.000Z' };

/** Two turns are copied, and four are seen. */
async function outgrown() {
  const home = scratch();
  const path = putTranscript(home, 's', turns('s', 2));
  const indexed = await indexHome(home);
  await indexed.archive();
  appendFileSync(path, asText(turns('s', 2, { from: 2 })));
  await indexed.refresh();
  return { ...indexed, home, path };
}

const marksOf = (sessions) => sessions.map(({ copyEndsEarly }) => copyEndsEarly);
const versionMarks = ({ sessions }) => marksOf(sessions().filter(({ relation }) => relation === 'version'));

test.each([
  ['emptied', ''],
  ['cut', turns('s', 1)],
])('the version that a file leaves when it is %s is marked, also in a new index', async (_name, left) => {
  const first = await outgrown();
  put(first.path, left);
  await first.archive();
  expect(versionMarks(first)).toEqual([MARK]);
  expect(marksOf(first.sessions()).filter(Boolean)).toHaveLength(1);
  await first.engine.close();
  deleteIndex(first.dataDir);
  expect(versionMarks(await indexHome(first.home, { dataDir: first.dataDir }))).toEqual([MARK]);
});

test('a cut that the watcher follows is noted too', async () => {
  const indexed = await outgrown();
  put(indexed.path, '');
  await indexed.engine.indexer.read((await indexed.engine.run('planChanges', [indexed.path])).jobs);
  await indexed.archive();
  expect(versionMarks(indexed)).toEqual([MARK]);
});

test('a file that is emptied and then deleted leaves its copy marked', async () => {
  const { path, refresh, sessions } = await outgrown();
  put(path, '');
  await refresh();
  rmSync(path);
  await refresh();
  expect(marksOf(sessions())).toEqual([MARK]);
});

test('a later version takes no mark from an earlier, nor that its own away', async () => {
  const indexed = await outgrown();
  put(indexed.path, turns('s', 1));
  await indexed.archive();
  put(indexed.path, [...turns('s', 1), ...turns('s', 1, { from: 8 })]);
  await indexed.archive();
  put(indexed.path, '');
  await indexed.archive();
  expect(versionMarks(indexed).toSorted()).toEqual([MARK, undefined]);
});

test('a version is not marked if it was copied whole, or if the file still has the end', async () => {
  const [whole, beheaded] = [await outgrown(), await outgrown()];
  await whole.archive();
  put(whole.path, '');
  put(beheaded.path, turns('s', 3, { from: 1 }));
  for (const indexed of [whole, beheaded]) {
    await indexed.archive();
    expect(versionMarks(indexed)).toEqual([undefined]);
  }
});

test('forgetting the version leaves no mark behind', async () => {
  const { path, archive, engine, sessions } = await outgrown();
  put(path, turns('s', 1));
  await archive();
  await engine.run('forget', sessions().find(({ relation }) => relation !== 'version').id);
  expect(engine.context.state.prepare('SELECT * FROM short_copies').all()).toEqual([]);
});

test.each([
  ['nothing', [], true],
  ['no event', [{ type: 'file-history-snapshot', messageId: 's-u0', snapshot: {} }], true],
  ['a turn', turns('s', 1, { from: 7 }), false],
])('a restored copy that gains %s and is deleted again', async (_name, added, endsEarly) => {
  const { path, refresh, archive, engine, sessions } = await outgrown();
  rmSync(path);
  await refresh();
  const [{ id, copyEndsEarly }] = sessions();
  expect(copyEndsEarly).toEqual(MARK);
  await engine.run('restore', id);
  await archive();
  appendFileSync(path, asText(added));
  await archive();
  rmSync(path);
  await refresh();
  expect(marksOf(sessions())).toEqual([endsEarly ? copyEndsEarly : undefined]);
});
