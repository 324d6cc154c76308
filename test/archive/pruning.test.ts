import { expect, test } from 'vitest';
import { SEARCH_STAGE } from '../../main/engine/stages.ts';
import { prompt, reply } from '../support/history.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const FRUITS = ['kumquat', 'medlar', 'quince', 'sloe', 'damson'];

const ripe = (fruit) => `Of all that grows in the orchard behind the old harbour wall, I would take a ripe ${fruit}`;

/** A session whose replies are replaced, each under its old key and time. */
async function pruned() {
  const home = scratch();
  const write = (replies) =>
    writeSample(
      home,
      'claude-code',
      replies.flatMap((text) => [prompt('Name one'), reply(text)]),
    );
  await write(FRUITS.map(ripe));
  const indexed = await indexHome(home);
  await indexed.archive();
  async function rewrite(replies) {
    await write(replies);
    await indexed.archive();
    await indexed.engine.indexer.runStages([SEARCH_STAGE]);
  }
  const clear = (count) => rewrite(FRUITS.map((fruit, at) => (at < count ? '[cleared]' : ripe(fruit))));
  const found = async (query) =>
    (await indexed.engine.run('search', { query, hitsPerSession: 9 })).sessions.map(({ session, matches }) => [
      session.relation,
      matches,
    ]);
  return { ...indexed, rewrite, clear, found };
}

test('text that a rewrite cleared is found once, in the last version that has it', async () => {
  const { clear, found } = await pruned();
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

test('a version answers for a text that changes later in a way that leaves no further version', async () => {
  const { rewrite, clear, found, sessions } = await pruned();
  await clear(1);
  await rewrite(FRUITS.map(ripe).with(0, '[cleared]').with(1, ripe('pomegranate')));
  expect([sessions().length, await found('medlar')]).toEqual([2, [['version', 1]]]);
});
