import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compress } from '@mongodb-js/zstd';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { commandLine } from '../support/cli.ts';
import { prompt, reply } from '../support/history.ts';
import { indexHome, SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { putTranscript } from '../support/transcript.ts';

test.each(['\n', '{}\n'])('a small zstd file that expands to gigabytes of %j is refused', async (line) => {
  const home = scratch();
  putTranscript(home, 'good');
  const folder = join(home, '.codex/sessions/2026/01/01');
  const path = join(folder, `rollout-2026-01-01T00-00-00-${SAMPLE_ID}.jsonl.zst`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, Buffer.concat(Array(70).fill(await compress(Buffer.alloc(30_000_000, line)))));
  const { sessions, problems } = await indexHome(home);
  expect(sessions().map(({ nativeId }) => nativeId)).toEqual(['good']);
  expect(problems()).toContainEqual(
    expect.objectContaining({ path, message: expect.stringMatching(/it expands to more than [\d,]+ lines/) }),
  );
});

test('a store that is locked is reported, and read once the lock has ended without a write', async () => {
  const home = scratch();
  await writeSample(home, 'opencode', [prompt('Plot the tides'), reply('Plotted')]);
  const folder = join(home, '.local/share/opencode');
  const path = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.db')),
  );
  const store = openDatabase(path);
  onTestFinished(() => store.close());
  store.pragma('journal_mode = DELETE');
  store.exec('BEGIN EXCLUSIVE');
  const { api, settled } = await startServer(home);
  await settled();
  expect((await commandLine(home).json('index')).problems).toMatchObject([
    { path, message: 'Cannot be read: another program has it locked' },
  ]);
  expect((await api('sessions')).rows).toEqual([]);
  store.exec('ROLLBACK');
  await expect.poll(async () => (await api('sessions')).rows.length, { timeout: 60_000, interval: 500 }).toBe(1);
});

test.skipIf(process.platform === 'win32')("a named pipe in place of a harness's settings stops nothing", async () => {
  const home = scratch();
  putTranscript(home, 'good');
  const path = join(home, '.claude/settings.json');
  execFileSync('mkfifo', [path]);
  const { run } = commandLine(home);
  expect((await run('archive')).status).toBe(0);
  expect(await run('hooks', 'install', 'claude-code')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${path} cannot be read (it is not a regular file)`),
  });
});
