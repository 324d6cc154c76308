import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cleanEnv } from '../support/cli.ts';
import { put, scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';

/** The built product in a folder of its own, with all its packages but one. */
function installWithout(missing) {
  const root = scratch();
  for (const path of ['bin', 'dist/main', 'package.json']) cpSync(path, join(root, path), { recursive: true });
  symlinkSync(resolve('dist/window'), join(root, 'dist/window'), 'junction');
  mkdirSync(join(root, 'node_modules'));
  for (const name of readdirSync('node_modules').filter((each) => each !== missing && !each.startsWith('.')))
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name), 'junction');
  return { bin: join(root, 'bin/carryover.js'), gap: join(root, 'node_modules', missing) };
}

describe.runIf(Number(process.versions.napi) < 10)('on Node 20, a command says what to do when SQLite', () => {
  const SOURCE = 'node_modules/better-sqlite3-node20';
  const copyUncompiled = (gap) => {
    for (const path of ['package.json', 'lib']) cpSync(join(SOURCE, path), join(gap, path), { recursive: true });
  };
  test.each([
    ['was dropped by npm', () => {}],
    ['was not compiled', copyUncompiled],
  ])('%s', (_name, fill) => {
    const { bin, gap } = installWithout('better-sqlite3-node20');
    fill(gap);
    const words = [bin, 'list', '--home', scratch(), '--data-dir', scratch()];
    const { status, stderr } = spawnSync(process.execPath, words, { env: cleanEnv(), encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^carryover: SQLite was not compiled .*Node 22.*\n$/)]);
  });
});

describe('the app serves its window to the browser, and says why', () => {
  const stderrOf = async (bin) => (await startServer(scratch(), { bin, args: ['app'], env: { DISPLAY: ':0' } })).stderr;

  test('where Electron is not installed', async () => {
    await expect.poll(await stderrOf(installWithout('electron').bin)).toMatch(/^This install has no Electron, so/);
  });

  test('where fetching Electron fails', async () => {
    const { bin, gap } = installWithout('electron');
    put(join(gap, 'index.js'), "throw new Error('Response code 404');");
    await expect
      .poll(await stderrOf(bin))
      .toMatch(/^Fetching Electron, once\..*\nThe Electron binary cannot be had \(Error: Response code 404\), so/);
  });
});
