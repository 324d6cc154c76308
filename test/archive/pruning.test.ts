import { expect, test } from 'vitest';
import { SEARCH_STAGE } from '../../main/engine/stages.ts';
import { prompt, reply } from '../support/history.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const FRUITS = ['kumquat', 'medlar', 'quince', 'sloe', 'damson'];

/** A session whose replies are cleared one after the other, each under its old key and time. */
async function pruned() {
  const home = scratch();
  const write = (cleared) =>
    writeSample(
      home,
      'claude-code',
      FRUITS.flatMap((fruit, at) => [prompt('Name one'), reply(at < cleared ? '[cleared]' : `A ripe ${fruit}, say`)]),
    );
  await write(0);
  const indexed = await indexHome(home);
  await indexed.archive();
  async function clear(count) {
    await write(count);
    await indexed.archive();
    await indexed.engine.indexer.runStages([SEARCH_STAGE]);
  }
  return { ...indexed, clear };
}

test('text that a rewrite cleared is found once, in the last version that has it', async () => {
  const { engine, clear } = await pruned();
  const found = async (query) =>
    (await engine.run('search', { query, hitsPerSession: 9 })).sessions.map(({ session, matches }) => [
      session.relation,
      matches,
    ]);
  for (const count of [1, 2, 3]) await clear(count);
  for (const query of ['kumquat', 'medlar', 'quince', 'quince after:2020-01'])
    expect(await found(query)).toEqual([['version', 1]]);
  expect(await found('damson')).toEqual([[null, 1]]);
});

test('a further version leaves all but the one before it as they were decoded', async () => {
  const { db, clear } = await pruned();
  const versions = () => db.prepare(`SELECT n FROM sessions WHERE relation = 'version'`).pluck().all();
  for (const count of [1, 2, 3, 4]) await clear(count);
  const before = versions();
  await clear(5);
  expect([before.length, versions().length, versions().filter((n) => before.includes(n)).length]).toEqual([4, 5, 3]);
});
