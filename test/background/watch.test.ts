import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';

const PATIENCE = { timeout: 60_000, interval: 300 };

test('keeps new sessions and says so, follows the settings, and outlives broken ones', async () => {
  const [home, other] = [scratch(), scratch()];
  const { dataDir, json } = commandLine(home);
  putTranscript(home, 'first');
  const child = spawn(process.execPath, [BIN, 'watch', '--home', home, '--data-dir', dataDir], { env: cleanEnv() });
  onTestFinished(() => child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (chunk) => {
    said += chunk;
  });
  // No command is asked, since it would do the work itself.
  const kept = () => {
    const db = openDatabase(join(dataDir, 'index.db'), { readonly: true });
    const count = db.prepare("SELECT count(*) FROM keepings WHERE state = 'kept'").pluck().get();
    db.close();
    return count;
  };
  await expect.poll(() => said, PATIENCE).toContain('Copies of your sessions');
  const shortLived = putTranscript(home, 'second');
  await expect.poll(kept, PATIENCE).toBe(2);

  const settings = join(dataDir, 'settings.json');
  put(settings, '{');
  await expect.poll(() => said, PATIENCE).toContain(`Cannot read ${settings}`);
  putTranscript(other, 'third');
  put(settings, JSON.stringify({ addedPaths: [other] }));
  await expect.poll(kept, PATIENCE).toBe(3);
  await expect.poll(() => said, PATIENCE).toContain('Working again.');

  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(said.split('\n').map((line) => line.split(/[,/]/)[0])).toEqual([
    '1 session indexed',
    'Copies of your sessions',
    'Cannot read ',
    'Working again.',
    '',
  ]);
  rmSync(shortLived);
  expect((await json('list', '--recovered')).map(({ nativeId }) => nativeId)).toEqual(['second']);
});
