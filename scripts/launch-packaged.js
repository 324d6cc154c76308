// Launches the app that `npm run dist` left in release/, on scratch folders: its command line, a hook, its MCP server,
// then its window.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { _electron as electron } from 'playwright-core';

const BUILDS = [
  ['linux-unpacked/carryover', 'linux-unpacked/resources'],
  ['win-unpacked/Carryover.exe', 'win-unpacked/resources'],
  ...['mac', 'mac-arm64'].map((folder) =>
    ['MacOS/Carryover', 'Resources'].map((path) => `${folder}/Carryover.app/Contents/${path}`),
  ),
].map((paths) => paths.map((path) => resolve('release', path)));

const build = BUILDS.find(([program]) => existsSync(program));
assert(build, 'There is no packaged app in release/. Run `npm run dist` first.');
const [executablePath, resources] = build;
const scratch = () => mkdtempSync(join(tmpdir(), 'carryover-packaged-'));
const [home, project] = [scratch(), scratch()];
const flags = [`--home=${home}`, `--data-dir=${scratch()}`];
const asNode = { cwd: project, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
const argsOf = (words) => [join(resources, 'app/bin/carryover.js'), ...words, ...flags];
const run = (words, input) => execFileSync(executablePath, argsOf(words), { ...asNode, input, encoding: 'utf8' });

const GOAL = 'Plot the tides of the north coast';
const folder = join(home, '.claude/projects/tides');
const line = {
  type: 'user',
  uuid: 'u',
  sessionId: 'first',
  cwd: project,
  timestamp: new Date(),
  message: { content: GOAL },
};
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'first.jsonl'), `${JSON.stringify(line)}\n`);

run(['index']);
assert.match(run(['search', 'north', 'tides']), new RegExp(GOAL));
console.log('The packaged command line indexes and searches.');

run(['checkpoint', 'first', '--hand-off']);
const call = JSON.stringify({ session_id: 'second', cwd: project, source: 'startup' });
assert.match(run(['hook', 'claude-code', 'session-start'], call), new RegExp(GOAL));
console.log('The packaged hook gives a handoff to a new session.');

const client = new Client({ name: 'launch-packaged', version: '1' });
await client.connect(new StdioClientTransport({ command: executablePath, args: argsOf(['mcp']), ...asNode }));
const listed = await client.callTool({ name: 'list_sessions', arguments: {} }).finally(() => client.close());
assert.match(listed.content[0].text, new RegExp(GOAL));
console.log('The packaged MCP server lists a session.');

const [newest] = JSON.parse(run(['list', '--json', '--demo']));
const app = await electron.launch({ executablePath, args: [...flags, '--demo'] });
try {
  const window = await app.firstWindow();
  await window.getByRole('heading', { name: newest.title, level: 1 }).waitFor({ timeout: 60_000 });
  await window.getByText(/events, stored \d+ times/).waitFor();
  console.log('The packaged window opens a session.');
} finally {
  await app.close();
}
