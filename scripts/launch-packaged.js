// Launches the app that `npm run dist` left in release/, on scratch folders: its command line, then its window.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron as electron } from 'playwright-core';

const BUILDS = [
  ['linux-unpacked/carryover', 'linux-unpacked/resources'],
  ['win-unpacked/Carryover.exe', 'win-unpacked/resources'],
  ...['mac', 'mac-arm64'].map((folder) =>
    ['MacOS/Carryover', 'Resources'].map((path) => `${folder}/Carryover.app/Contents/${path}`),
  ),
].map((paths) => paths.map((path) => join('release', path)));

const build = BUILDS.find(([program]) => existsSync(program));
assert(build, 'There is no packaged app in release/. Run `npm run dist` first.');
const [executablePath, resources] = build;
const scratch = () => mkdtempSync(join(tmpdir(), 'carryover-packaged-'));
const flags = [`--home=${scratch()}`, `--data-dir=${scratch()}`, '--demo'];

const listed = execFileSync(executablePath, [join(resources, 'app/bin/carryover.js'), 'list', '--json', ...flags], {
  env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
});
const [newest] = JSON.parse(listed);
console.log('The packaged command line lists the demo.');

const app = await electron.launch({ executablePath, args: flags });
try {
  const window = await app.firstWindow();
  await window.getByRole('heading', { name: newest.title, level: 1 }).waitFor({ timeout: 60_000 });
  await window.getByText(/events, stored \d+ times/).waitFor();
  console.log('The packaged window opens a session.');
} finally {
  await app.close();
}
