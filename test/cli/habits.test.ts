import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { prompt, reply } from '../support/history.ts';
import { writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';

async function twoProjects() {
  const [home, shop] = [scratch(), join(realpathSync(scratch()), 'work', 'shop')];
  put(join(shop, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  mkdirSync(join(shop, 'src'));
  await writeSample(home, 'claude-code', [prompt('Fill the cart'), reply('Done.')], { cwd: shop, title: 'Cart' });
  await writeSample(home, 'codex', [prompt('Paint the cart'), reply('Done.')], { cwd: '/work/docs', title: 'Paint' });
  return { home, shop };
}

test('--project takes a path as a shell gives it', async () => {
  const { home, shop } = await twoProjects();
  const cli = commandLine(home, { cwd: join(shop, 'src') });
  for (const typed of ['.', '..', `${shop}/`, 'shop/', 'work/shop']) {
    const [listed, used] = [
      await cli.json('list', '--project', typed),
      await cli.json('usage', '--by', 'project', '--project', typed),
    ];
    expect([typed, listed.map(({ title }) => title), used.rows.map(({ key }) => key)]).toEqual([
      typed,
      ['Cart'],
      [shop],
    ]);
  }
  expect(await cli.json('list', '--project', '/work/docs/')).toMatchObject([{ project: '/work/docs' }]);
  expect(await cli.json('list', '--project', '../..')).toEqual([]);
});

test('an empty list names the closest project', async () => {
  const { stderr } = await commandLine((await twoProjects()).home).run('list', '--project', 'Shop');
  expect(stderr).toBe('No session has the project "Shop". Closest: shop, docs.\n');
});

test("search says that another command's filter is only a word to it", async () => {
  const { run } = commandLine((await twoProjects()).home);
  expect((await run('search', 'cart', '--project=shop')).stderr).toContain('To filter, write project:NAME.');
  expect((await run('search', 'cart', '--force')).stderr).not.toContain('To filter');
});

test('a session can be named by its transcript', async () => {
  const home = scratch();
  const [file, other] = [putTranscript(home, 'tides'), put(join(home, 'notes.txt'), 'text')];
  putTranscript(home, 'winds');
  const cli = commandLine(home);
  expect((await cli.json('show', file)).session.nativeId).toBe('tides');
  expect(await cli.run('show', other)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`No session is read from ${other}.`),
  });
});

test('--out - prints, and a file whose name promises another format is said not to be in it', async () => {
  const [home, cwd] = [scratch(), scratch()];
  putTranscript(home, 'tides');
  const { run } = commandLine(home, { cwd });
  expect((await run('export', 'tides', '--out', '-')).stdout).toContain('question 0');
  expect((await run('matrix', '--out', '-')).stdout).toContain('Claude Code');
  expect(readdirSync(cwd)).toEqual([]);
  expect((await run('export', 'tides', '--out', 'x.pdf')).stderr).toMatch(/^Saved as x\.pdf, in the format markdown\./);
  expect((await run('export', 'tides', '--out', 'x.html')).stderr).toMatch(/^Saved as x\.html\. /);
});

test.skipIf(process.platform === 'win32')('notes that nobody reads any more are no failure', () => {
  const home = scratch();
  putTranscript(home, 'tides');
  const command = [process.execPath, BIN, 'list', '--home', home, '--data-dir', scratch()];
  const script = 'set -o pipefail; "$@" 2>&1 >/dev/null | true';
  expect(spawnSync('bash', ['-c', script, 'bash', ...command], { env: cleanEnv() }).status).toBe(0);
});
