import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../main/engine/programs.ts';
import { Service } from '../../main/engine/service/service.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { BIN, commandLine } from '../support/cli.ts';
import { put, scratch } from '../support/scratch.ts';
import { isRunning, standInManager } from '../support/service-manager.ts';
import { turns } from '../support/transcript.ts';

const AWKWARD = `it's 100% $HOME & <é> "x" \\y`;

function sessionsIn(dataDir) {
  const db = openDatabase(join(dataDir, 'index.db'), { readonly: true });
  try {
    return db.prepare('SELECT native_id FROM sessions').pluck().all();
  } finally {
    db.close();
  }
}

test.each(['linux', 'darwin', 'win32'])(
  'on %s, installs, stops, restarts and removes a process that works',
  async (platform) => {
    const manager = standInManager();
    const { home, env } = manager;
    // Windows allows no double quote in a path.
    const odd = platform === 'win32' ? AWKWARD.replaceAll('"', '') : AWKWARD;
    const [dataDir, store] = [join(scratch(), odd), join(scratch(), odd)];
    put(join(store, 'projects/-work-atlas/moved.jsonl'), turns('moved', 1));
    const runtime = { executable: process.execPath, script: BIN, isElectron: false, platform, home, env };
    const storeEnv = { CLAUDE_CONFIG_DIR: store, SOME_TOKEN: 'private' };
    const service = new Service({ home, dataDir, storeEnv }, runtime, 'any');
    expect([(await service.status()).state, manager.calls()]).toEqual(['not-installed', '']);

    await service.install();
    const [first, { definition, ...status }] = [manager.pid(), await service.status()];
    expect(status).toMatchObject({ state: 'running', definitionDiffers: false, process: { pid: first } });
    await expect.poll(() => sessionsIn(dataDir), { timeout: 60_000 }).toEqual(['moved']);
    expect(readFileSync(definition, platform === 'win32' ? 'utf16le' : 'utf8')).not.toContain('SOME_TOKEN');
    if (platform === 'linux' && findProgram('systemd-analyze', process)) {
      const options = { env: { HOME: home, XDG_RUNTIME_DIR: scratch(), PATH: process.env.PATH }, encoding: 'utf8' };
      expect(spawnSync('systemd-analyze', ['--user', 'verify', definition], options)).toMatchObject({
        status: 0,
        stderr: '',
      });
    }

    await service.stop();
    expect([(await service.status()).state, isRunning(first)]).toEqual(['stopped', false]);
    await service.restart();
    expect((await service.status()).process.pid).toBe(manager.pid());
    await service.uninstall();
    await service.uninstall();
    const left = [definition, join(manager.folder, 'loaded'), join(dataDir, 'service.json')].filter(existsSync);
    expect([(await service.status()).state, isRunning(manager.pid()), left]).toEqual(['not-installed', false, []]);
  },
);

test('install leaves a current service alone, and restarts one that runs an older build', async () => {
  const { env, pid } = standInManager();
  const copy = scratch();
  mkdirSync(join(copy, 'dist'));
  for (const path of ['bin', 'dist/main', 'package.json'])
    cpSync(join(BIN, '../..', path), join(copy, path), { recursive: true });
  symlinkSync(join(BIN, '../../node_modules'), join(copy, 'node_modules'));
  const service = (...words) =>
    execFileSync(process.execPath, [join(copy, 'bin/carryover.js'), 'service', ...words], {
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const first = JSON.parse(service('install', '--json'));
  expect(first.process).toEqual({ pid: pid(), build: first.build, startedAt: expect.any(String) });
  expect(JSON.parse(service('install', '--json'))).toEqual(first);

  appendFileSync(join(copy, 'dist/main/cli.cjs'), '// a later build\n');
  expect(service('status')).toContain(`  Build    ${first.build} (this is `);
  const second = JSON.parse(service('install', '--json'));
  expect(second.build).not.toBe(first.build);
  expect([second.process.build, isRunning(first.process.pid)]).toEqual([second.build, false]);
  expect(service('uninstall')).toMatch(/^Not installed/);
});

test.runIf(process.platform === 'linux')(
  "says why it cannot install, leaves nothing behind, and spares a file of the user's",
  async () => {
    const { env, home, folder } = standInManager();
    const unit = join(home, '.config/systemd/user/carryover.service');
    const { run } = commandLine(home, { env });
    const failure = (message) => ({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
    expect(await commandLine(home, { env: { ...env, PATH: scratch() } }).run('service', 'install')).toEqual(
      failure('This system has no systemctl.'),
    );
    expect(await run('service', 'restart')).toEqual(failure('The service is not installed.'));
    put(join(folder, 'broken'), '');
    expect(await run('service', 'install')).toEqual(
      failure('`systemctl --user daemon-reload` failed: Failed to connect to bus'),
    );
    expect(existsSync(unit)).toBe(false);
    put(unit, '[Service]\n');
    for (const action of ['install', 'uninstall'])
      expect(await run('service', action)).toEqual(failure(`${unit} was not written by Carryover`));
    expect(readFileSync(unit, 'utf8')).toBe('[Service]\n');
  },
);
