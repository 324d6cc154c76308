import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const minute = (number) => Date.UTC(2026, 2, 9, 10, number);

async function tally({ engine }, filter = {}) {
  const { requests, input, output } = (await engine.run('usage', { by: 'day', ...filter })).total;
  return { requests, input, output };
}

const ofTurns = (count) => ({ requests: count, input: 10 * count, output: 5 * count });

test('a range is exact whether or not it splits a quarter of an hour', async () => {
  const home = scratch();
  putTranscript(home, 's', turns('s', 60));
  const indexed = await indexHome(home);
  expect(await tally(indexed, { since: minute(15), until: minute(45) })).toEqual(ofTurns(30));
  expect(await tally(indexed, { since: minute(17), until: minute(45) })).toEqual(ofTurns(28));
  expect(await tally(indexed, { since: minute(15), until: minute(46) })).toEqual(ofTurns(31));
});

test('an append renews the sums that it touches: its own, an earlier one, and the undated', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', turns('s', 50));
  const indexed = await indexHome(home);
  const append = async (...lines) => {
    appendFileSync(path, asText(lines));
    await indexed.refresh();
    return tally(indexed);
  };
  expect(await append(...turns('s', 1, { from: 50 }))).toEqual(ofTurns(51));

  const [, first] = turns('s', 1);
  const message = { ...first.message, usage: { ...first.message.usage, output_tokens: 105 } };
  const restated = { ...first, uuid: 'again', timestamp: new Date(minute(55)).toISOString(), message };
  expect(await append(restated)).toEqual({ requests: 51, input: 510, output: 355 });

  const [, undated] = turns('s', 1, { from: 51 });
  expect(await append({ ...undated, timestamp: undefined })).toEqual({ requests: 52, input: 520, output: 360 });
  expect(indexed.sessions()[0].usage).toMatchObject({ input: 520, output: 360 });
});

test('what a fork inherits counts once, and for the fork when its parent has gone', async () => {
  const home = scratch();
  const parent = putTranscript(home, 'a', turns('a', 20));
  putTranscript(home, 'b', [...turns('b', 20, { names: 'a' }), ...turns('b', 3, { from: 20 })]);
  const indexed = await indexHome(home);
  expect(await tally(indexed)).toEqual(ofTurns(23));
  rmSync(parent);
  await indexed.refresh();
  expect([indexed.sessions().length, await tally(indexed)]).toEqual([1, ofTurns(23)]);
});

test('an event and a request that a later batch states again stay one', async () => {
  const home = scratch();
  const lines = turns('s', 10, { padding: 1_000_000 });
  putTranscript(home, 's', [...lines, lines[1]]);
  const indexed = await indexHome(home);
  expect([indexed.events().length, indexed.events()[1].copies, await tally(indexed)]).toEqual([20, 2, ofTurns(10)]);
});
