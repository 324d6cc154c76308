import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Follower } from '../../main/engine/follower.ts';
import { addPath } from '../../main/engine/source-settings.ts';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { searchProgress } from '../../main/index/search/fill.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { putTranscript, turns } from '../support/transcript.ts';

const PATIENCE = { timeout: 20_000, interval: 100 };
const talk = (count) =>
  Array.from({ length: count }).flatMap((_, turn) => [
    { kind: 'prompt', text: `Question ${turn}?` },
    { kind: 'reply', text: `Answer ${turn}.` },
  ]);

async function follow(home, ...added) {
  const indexed = await indexHome(home);
  for (const path of added) addPath(indexed.engine.context.locations, path);
  const follower = new Follower(indexed.engine);
  onTestFinished(() => follower.close());
  await follower.refresh();
  const shows = (prompts) =>
    expect.poll(() => indexed.sessions().map((session) => session.prompts), PATIENCE).toEqual(prompts);
  return { ...indexed, follower, shows };
}

test.each(HARNESSES.map(({ id }) => id))('a store of %s is followed as it grows and goes', async (harness) => {
  const home = scratch();
  await writeSample(home, harness, talk(1));
  const { shows } = await follow(home);
  await shows([1]);
  await writeSample(home, harness, talk(2));
  await shows([2]);
  for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
  await shows([]);
});

test('a file that is caught while it is rewritten is read once it is whole, and one that stays short as it is', async () => {
  const home = scratch();
  const file = putTranscript(home, 'first', turns('first', 2));
  const { engine, sessions } = await indexHome(home);
  const readChange = async () => engine.indexer.read((await engine.run('planChanges', [file])).jobs);
  const prompts = () => sessions().map((session) => session.prompts);

  writeFileSync(file, '');
  await Promise.all([readChange(), sleep(200).then(() => put(file, turns('first', 3)))]);
  expect(prompts()).toEqual([3]);

  put(file, turns('first', 1));
  await readChange();
  expect(prompts()).toEqual([1]);
});

test('loose files in an added folder are followed', async () => {
  const folder = scratch();
  put(join(folder, 'first.jsonl'), turns('first', 1));
  const { shows } = await follow(scratch(), folder);
  put(join(folder, 'first.jsonl'), turns('first', 2));
  await shows([2]);
  put(join(folder, 'second.jsonl'), turns('second', 1, { from: 5 }));
  await shows([2, 1]);
});

test('sessions that appear together are not called up to date before they can be searched', async () => {
  const home = scratch();
  putTranscript(home, 'first');
  const { engine, follower } = await follow(home);
  const isUpToDate = () => follower.status.phase === 'idle' && !follower.status.isCatchingUp;
  await expect.poll(isUpToDate, PATIENCE).toBe(true);
  const told = [];
  engine.listen(() => isUpToDate() && told.push(searchProgress(engine.context.index)));
  for (const id of ['a', 'b', 'c']) putTranscript(home, id);
  await expect.poll(() => told.at(-1), PATIENCE).toEqual({ done: 4, total: 4 });
  expect(told.filter(({ done, total }) => done < total)).toEqual([]);
});

test('the window is told that all is indexed only once every session can be searched', async () => {
  const home = scratch();
  for (const id of ['a', 'b', 'c']) putTranscript(home, id);
  const { api, settled } = await startServer(home);
  let status = await settled();
  while (status.isCatchingUp) status = await api(`status?after=${encodeURIComponent(status.token)}`);
  expect((await api('search?query=question')).indexed).toEqual({ done: 3, total: 3 });
});

test("the window's search becomes whole again after a command has forgotten a session", async () => {
  const home = scratch();
  for (const id of ['a', 'b', 'c', 'unwanted']) putTranscript(home, id);
  const cli = commandLine(home);
  await cli.json('index');
  const { id } = (await cli.json('list')).find(({ nativeId }) => nativeId === 'unwanted');
  const server = await startServer(home, { dataDir: cli.dataDir });
  await expect.poll(() => server.api('status'), PATIENCE).toMatchObject({ phase: 'idle', isCatchingUp: false });
  await cli.json('forget', id, '--yes');
  await expect
    .poll(() => server.api('search?query=question'), PATIENCE)
    .toMatchObject({ total: 3, indexed: { done: 3, total: 3 } });
});
