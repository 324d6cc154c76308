import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { prompt } from '../support/history.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

test('a command keeps its compiled code, and replaces it when it is damaged', async () => {
  const [home, dataDir] = [scratch(), scratch()];
  await writeSample(home, 'claude-code', [prompt('Count the tiles.')]);
  const { json } = commandLine(home, { dataDir });
  const cache = join(dataDir, 'code-cache', 'list');
  const listed = await json('list');
  const { mtimeMs } = statSync(cache);
  expect(await json('list')).toEqual(listed);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);

  const damaged = readFileSync(cache).fill(7, 1000);
  writeFileSync(cache, damaged);
  expect(await json('list')).toEqual(listed);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test('a command that fails keeps nothing', async () => {
  const dataDir = scratch();
  const { status } = await commandLine(scratch(), { dataDir }).run('show', 'nothing');
  expect([status, existsSync(join(dataDir, 'code-cache'))]).toEqual([1, false]);
});
