import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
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

test('every harness with hooks installs into a new home and uninstalls without a trace', async () => {
  const { scope, change, state, home } = setUp();
  for (const { harness } of await hookStatuses(scope)) {
    await change('install', harness);
    const installed = await state(harness);
    await change('uninstall', harness);
    expect([harness, installed, await state(harness), readdirSync(home)]).toEqual([harness, 'installed', 'absent', []]);
  }
});

test('a file that an install made goes after an update too, and its folder stays once it is used', async () => {
  const { change, home, scope, state } = setUp();
  await change('install');
  put(join(home, '.claude', 'CLAUDE.md'), 'Be brief.');
  const moved = join(scratch(), 'moved');
  renameSync(scope.locations.dataDir, moved);
  scope.locations.dataDir = moved;
  expect(await state()).toBe('outdated');
  await change('install');
  expect(await change('uninstall', 'claude-code', true)).toMatchObject({ removed: true });
  expect(await state()).toBe('installed');
  expect(await change('uninstall')).toMatchObject({ removed: true, backup: null });
  expect(readdirSync(join(home, '.claude'))).toEqual(['CLAUDE.md']);
});

test.each([
  ['claude-code', (text) => text.replace('{', '{\n  "model": "opus",'), '{\n  "model": "opus"\n}\n'],
  ['claude-code', (text) => `// mine\n${text}`, '// mine\n{}\n'],
  ['kimi-code', (text) => `# mine\n${text}`, '# mine\n'],
  ['hermes', (text) => `${text}model: big\n`, 'model: big\n'],
])('%s: a file that an install made stays once the user has added to it', async (harness, add, left) => {
  const { change } = setUp();
  const { path } = await change('install', harness);
  put(path, add(readFileSync(path, 'utf8')));
  expect(await change('uninstall', harness)).toMatchObject({ removed: false, backup: expect.any(String) });
  expect(readFileSync(path, 'utf8')).toBe(left);
});

test("the user's empty file stays, although an earlier install made one in its place", async () => {
  const { change, path, read } = setUp();
  await change('install');
  put(path, '{}\n');
  await change('install');
  await change('uninstall');
  expect(read()).toBe('{}\n');
});

test('a file that the user moved and linked stays, and so does a link that leads nowhere', async () => {
  const { change, home, path, read } = setUp();
  await change('install');
  renameSync(path, join(home, 'dotfiles.json'));
  symlinkSync(join(home, 'dotfiles.json'), path);
  await change('uninstall');
  expect(read()).toBe('{}\n');
  renameSync(join(home, 'dotfiles.json'), join(home, 'elsewhere.json'));
  await expect(change('install')).rejects.toThrow('a link to a file that is not there');
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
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

test.each([
  ['gemini-cli', '.gemini', 'BeforeAgent', 'resume'],
  ['qwen-code', '.qwen', 'UserPromptSubmit', 'resume|compact'],
])('%s: an install that briefs at the start is moved to the prompt', async (harness, folder, event, matcher) => {
  const { home, change, state } = setUp();
  const path = join(home, folder, 'settings.json');
  const older = { hooks: [{ type: 'command', command: `node /opt/carryover.js hook ${harness} session-start` }] };
  put(path, JSON.stringify({ hooks: { SessionStart: [older] } }));
  expect(await state(harness)).toBe('outdated');
  await change('install', harness);
  const { hooks } = parse(readFileSync(path, 'utf8'));
  expect(hooks.SessionStart).toEqual([{ matcher, hooks: hooks[event][0].hooks }]);
  expect(commandsOf(hooks[event])).toEqual([expect.stringContaining(`hook ${harness} session-start`)]);
  await change('uninstall', harness);
  expect(readFileSync(path, 'utf8')).not.toContain('carryover');
});
