import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyChanges } from '../../renderer/timeline/outline.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const minute = (number) => new Date(Date.UTC(2026, 2, 9, 10, number)).toISOString();

function changesSince({ engine }, id, known) {
  return engine.run('outline', { id, generation: known?.generation, revision: known?.revision });
}

test('an append renews and sends the pages that it touches, and no others', async () => {
  const home = scratch();
  const lines = turns('s', 200);
  const path = putTranscript(home, 's', lines);
  const indexed = await indexHome(home);
  const { id } = indexed.sessions()[0];
  const first = applyChanges(undefined, await changesSince(indexed, id));

  const [undated, answer] = turns('s', 1, { from: 200 });
  const another = { ...answer, message: { ...answer.message, model: 'claude-opus-4-5' } };
  appendFileSync(path, asText([lines[70], { ...undated, timestamp: undefined }, another]));
  await indexed.refresh();
  const changes = await changesSince(indexed, id, first);
  expect(changes.pages.map(([page]) => page)).toEqual([1, 6]);
  expect(applyChanges(first, changes).events.map(({ seq, type, copies, at }) => [seq, type, copies, at])).toEqual(
    indexed.events().map(({ seq, kind, copies, at }) => [seq, kind, copies, at]),
  );
  expect(indexed.sessions()[0]).toMatchObject({
    prompts: 201,
    models: ['claude-sonnet-4-5', 'claude-opus-4-5'],
    startedAt: minute(0),
    updatedAt: minute(200),
  });
});

test("a fork's pages follow its parent's coming and going", async () => {
  const home = scratch();
  const own = turns('b', 3, { from: 100 }).with(0, { ...turns('b', 1, { from: 100 })[0], parentUuid: 'a-a99' });
  putTranscript(home, 'b', [...turns('b', 100, { names: 'a' }), ...own]);
  const indexed = await indexHome(home);
  const { id } = indexed.sessions()[0];
  let outline = applyChanges(undefined, await changesSince(indexed, id));
  const look = async () => {
    await indexed.refresh();
    outline = applyChanges(outline, await changesSince(indexed, id, outline));
    const { prompts, startedAt } = indexed.sessions().find((session) => session.id === id);
    return [outline.events.filter(({ branch }) => branch === 'inherited').length, prompts, startedAt];
  };
  expect(await look()).toEqual([0, 103, minute(0)]);
  const parent = putTranscript(home, 'a', turns('a', 100));
  expect(await look()).toEqual([200, 3, minute(100)]);
  rmSync(parent);
  expect(await look()).toEqual([0, 103, minute(0)]);
});

test('the context curve of a very long session keeps its peak', async () => {
  const home = scratch();
  const lines = turns('s', 33_000);
  lines[40_001].message.usage.cache_read_input_tokens = 150_000;
  putTranscript(home, 's', lines);
  const indexed = await indexHome(home);
  const { context } = await changesSince(indexed, indexed.sessions()[0].id);
  expect(context.filter(([, tokens]) => tokens !== 10)).toEqual([[40_001, 150_010]]);
  expect(context.length).toBeGreaterThan(900);
  expect(context.length).toBeLessThanOrEqual(1000);
});
