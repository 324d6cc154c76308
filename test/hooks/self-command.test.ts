import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { selfCommand, selfCommandLine } from '../../main/engine/self-command.ts';
import { put, scratch } from '../support/scratch.ts';

const NPM = {
  executable: '/usr/bin/node',
  script: '/opt/carryover/bin/carryover.js',
  isElectron: false,
  platform: 'linux',
  home: '/home/u',
  env: {},
};
const USUAL = { home: '/home/u', dataDir: '/home/u/.local/share/carryover' };
const ECHO = 'console.log(JSON.stringify([process.env.ELECTRON_RUN_AS_NODE, ...process.argv.slice(2)]))';
const inShell = (self) => JSON.parse(execFileSync('/bin/sh', ['-c', selfCommandLine(self, 'posix')], { env: {} }));

test('names the folders only where they are not the usual ones', () => {
  expect(selfCommand(USUAL, ['mcp'], NPM)).toEqual({ command: [NPM.executable, NPM.script, 'mcp'], env: {} });
  const moved = { home: '/mnt/h', dataDir: '/xdg/carryover' };
  expect(
    selfCommand(moved, ['mcp'], { ...NPM, env: { XDG_DATA_HOME: '/xdg' } })
      .command.slice(2)
      .join(' '),
  ).toBe('mcp --home /mnt/h --data-dir /xdg/carryover');
});

test("another program's AppImage is not taken for ours", () => {
  const env = { APPIMAGE: '/apps/Editor.AppImage', APPDIR: '/tmp/.mount_Editor' };
  expect(selfCommand(USUAL, [], { ...NPM, env }).command).toEqual([NPM.executable, NPM.script]);
});

test.skipIf(process.platform === 'win32')('every word survives a shell', () => {
  const script = put(join(scratch(), "it's $HOME `here`", 'carryover.js'), ECHO);
  const runtime = { ...NPM, executable: process.execPath, script, isElectron: true };
  const dataDir = '/a b/"c";\\d';
  expect(inShell(selfCommand({ ...USUAL, dataDir }, ['mcp'], runtime))).toEqual(['1', 'mcp', '--data-dir', dataDir]);
});

test.skipIf(process.platform === 'win32')("an AppImage's command holds no temporary path, and finds the script", () => {
  const image = put(join(scratch(), 'Carryover.AppImage'), `#!/bin/sh\nexec '${process.execPath}' "$@"\n`);
  chmodSync(image, 0o755);
  // A mount as deep as Node's own folder, so that one relative path leads to the script from both.
  const executable = `/mount${process.execPath}`;
  const script = join(executable, relative(process.execPath, put(join(scratch(), 'carryover.js'), ECHO)));
  const env = { APPIMAGE: image, APPDIR: '/mount' };
  const self = selfCommand(USUAL, ['hook', 'codex', 'stop'], { ...NPM, executable, script, isElectron: true, env });
  expect(self.command.join(' ')).not.toContain('/mount');
  expect(inShell(self)).toEqual(['1', 'hook', 'codex', 'stop']);
});

test('PowerShell sets the variable and waits for the packaged app', () => {
  const self = { command: ['C:\\Program Files\\Carryover.exe', 'mcp'], env: { ELECTRON_RUN_AS_NODE: '1' } };
  expect(selfCommandLine(self, 'powershell')).toBe(
    "$env:ELECTRON_RUN_AS_NODE='1'; & 'C:\\Program Files\\Carryover.exe' mcp | Write-Output",
  );
});
