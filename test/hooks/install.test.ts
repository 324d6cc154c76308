import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { changeHooks, hookStatuses } from '../../main/engine/handoff/install.ts';
import { put, scratch } from '../support/scratch.ts';

function setUp(text = undefined) {
  const home = scratch();
  const scope = { locations: { home, dataDir: scratch(), storeEnv: {} } };
  const path = join(home, '.claude', 'settings.json');
  if (text !== undefined) put(path, text);
  return {
    home,
    path,
    scope,
    read: () => readFileSync(path, 'utf8'),
    change: (action, harness = 'claude-code', dryRun = false) => changeHooks(scope, { harness, action, dryRun }),
    state: async (id = 'claude-code') => (await hookStatuses(scope)).find(({ harness }) => harness === id).state,
  };
}

const OWN = '{ "type": "command", "command": "say done" }';
const commandsOf = (groups) => groups.flatMap(({ hooks }) => hooks.map(({ command }) => command));

test.each([
  ['empty', '{}\n'],
  ['on one line', '{"model":"opus","env":{"URL":"http://localhost"}}'],
  ['with comments', '// mine\n{\n  /* first */\n  "model": "opus", // the best\n  "allow": ["a", "b"] // last\n}\n'],
  ['with tabs, CRLF and a mark', '\ufeff{\r\n\t"model": "opus",\r\n}\r\n'],
  [
    'with hooks',
    `{\n    "hooks": {\n        "Stop": [\n            { "hooks": [${OWN}] } // keep\n        ]\n    }\n}`,
  ],
  ['with only a comment in its hooks', '{\n  "hooks": {\n    // none yet\n  }\n}\n'],
])('settings %s: install is repeatable, and uninstall gives back every byte', async (_name, text) => {
  const { change, read, state } = setUp(text);
  expect(await state()).toBe('absent');
  const { backup } = await change('install');
  expect(readFileSync(backup, 'utf8')).toBe(text);
  const { hooks } = parse(read().replace('\ufeff', ''));
  expect(Object.keys(hooks).sort()).toEqual(['PreCompact', 'SessionEnd', 'SessionStart', 'Stop']);
  expect(commandsOf(hooks.Stop).at(-1)).toMatch(/^\/.*carryover\.js hook claude-code stop --home \/.* --data-dir \//);
  expect(await state()).toBe('installed');
  expect(await change('install')).toMatchObject({ diff: '', backup: null });
  await change('uninstall');
  expect(read()).toBe(text);
});

test("an older install is replaced, and the user's hook in the same group stays", async () => {
  const old = '{ "type": "command", "command": "/old/bin/carryover hook claude stop" }';
  const { change, read, state } = setUp(`{ "hooks": { "Stop": [{ "hooks": [${old}, ${OWN}] }] } }`);
  expect(await state()).toBe('outdated');
  await change('install');
  expect(commandsOf(parse(read()).hooks.Stop)).toEqual(['say done', expect.stringContaining('hook claude-code stop')]);
});

test.each([
  ['{ "model": ', 'cannot be parsed'],
  ['[]', 'it is not an object'],
  ['{ "hooks": [] }', '"hooks" is not an object'],
  ['{ "hooks": { "Stop": "x" } }', '"Stop" is not a list'],
  [Buffer.from('{"a":"\xe9"}', 'latin1'), 'cannot be read'],
])('%s is refused and left alone', async (text, cause) => {
  const { change, path, state } = setUp(text);
  await expect(change('install')).rejects.toThrow(new RegExp(`settings.json .*${cause}`));
  expect([await state(), readFileSync(path)]).toEqual(['unreadable', Buffer.from(text)]);
});

test("a dry run shows the change without the user's secrets, and writes nothing", async () => {
  const text = `{\n  "env": { "TOKEN": "ghp_${'a1B2c3D4e5F6'.repeat(3)}" }\n}\n`;
  const { change, read } = setUp(text);
  const { diff } = await change('install', 'claude-code', true);
  expect(diff).toMatch(/TOKEN": "\[REDACTED[\s\S]*\n\+ {4}"SessionStart"/);
  expect(read()).toBe(text);
});

test('a linked settings file stays a link', async () => {
  const { change, home, path } = setUp();
  mkdirSync(join(home, '.claude'));
  symlinkSync(put(join(home, 'dotfiles.json'), '{}'), path);
  await change('install');
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(home, 'dotfiles.json'), 'utf8')).toContain('SessionStart');
});

test('every harness with hooks installs into a new home and uninstalls again', async () => {
  const { scope, change, state } = setUp();
  for (const { harness } of await hookStatuses(scope)) {
    await change('install', harness);
    const installed = await state(harness);
    await change('uninstall', harness);
    expect([harness, installed, await state(harness)]).toEqual([harness, 'installed', 'absent']);
  }
});

test('Codex users are told to trust the hooks, whose session end stays within its limit', async () => {
  const { note, path } = await setUp().change('install', 'codex');
  expect(note).toContain('/hooks');
  expect(JSON.parse(readFileSync(path, 'utf8')).hooks.SessionEnd[0].hooks[0].timeout).toBe(3);
});

test("our own file is removed, and the user's of the same name is never touched", async () => {
  const { change } = setUp();
  const { path } = await change('install', 'omp');
  await change('uninstall', 'omp');
  expect(existsSync(path)).toBe(false);
  put(path, 'export default () => {};');
  await expect(change('install', 'omp')).rejects.toThrow('was not written by Carryover');
});

test.each([
  [
    'kimi-code',
    '.kimi-code/config.toml',
    '# mine\nmodel = "k2"\n\n[[hooks]]\nevent = "Stop"\ncommand = "say done"\n',
    'model = ',
  ],
  ['hermes', '.hermes/config.yaml', '# mine\nmodel: big # keep\ntools:\n- web\n', 'a: [1'],
  ['hermes', '.hermes/config.yaml', 'hooks:\n  pre_llm_call:\n    - command: say done\n', 'hooks: 3'],
])('%s: %s keeps what the user has, and a broken one is refused', async (harness, name, text, broken) => {
  const { change, home, state } = setUp();
  const path = put(join(home, name), text);
  await change('install', harness);
  expect([await state(harness), readFileSync(path, 'utf8').startsWith(text)]).toEqual(['installed', true]);
  await change('uninstall', harness);
  expect(readFileSync(path, 'utf8')).toBe(text);
  put(path, broken);
  await expect(change('install', harness)).rejects.toThrow('left as it is');
});

test.each([
  [(text) => `# mine\n${text}model: big\n`, '# mine\nmodel: big\n'],
  [(text) => `model: big\n# mine\n${text}`, 'model: big\n\n# mine\n'],
])("a comment above Hermes's hooks outlasts them %#", async (add, left) => {
  const { change } = setUp();
  const { path } = await change('install', 'hermes');
  put(path, add(readFileSync(path, 'utf8')));
  await change('uninstall', 'hermes');
  expect(readFileSync(path, 'utf8')).toBe(left);
});
