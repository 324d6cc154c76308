import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listItem } from '../../main/engine/pin/addition.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { PASSWORD } from '../support/secrets.ts';
import { COMPACTED, LOST } from './story.ts';

const SECTION = `## Pinned rules\n\n- ${LOST}\n`;

async function project(harness = 'claude-code', steps = COMPACTED) {
  const [home, cwd] = [scratch(), scratch()];
  await writeSample(home, harness, steps, { cwd });
  const { engine, sessions } = await indexHome(home);
  const { id } = sessions()[0];
  const plan = (texts = [LOST], shared = false) => engine.run('planPin', { id, texts, shared });
  const apply = ({ digest }, texts = [LOST], shared = false) => engine.run('pin', { id, texts, shared, digest });
  const pin = async (texts, shared) => apply(await plan(texts, shared), texts, shared);
  return { cwd, plan, apply, pin, personal: join(cwd, 'CLAUDE.local.md'), shared: join(cwd, 'CLAUDE.md') };
}

test('a plan writes nothing, and a pin goes to the personal file once', async () => {
  const { cwd, plan, pin, personal } = await project();
  expect(await plan()).toEqual({
    file: 'CLAUDE.local.md',
    path: personal,
    isPersonal: true,
    isNew: true,
    added: [LOST],
    alreadyPinned: [],
    takesEffect: expect.stringContaining('after its next compaction'),
    patch: `@@ -0,0 +1,3 @@\n+## Pinned rules\n+\n+- ${LOST}`,
    digest: expect.any(String),
  });
  expect(readdirSync(cwd)).toEqual([]);
  await pin([LOST, LOST]);
  await pin(['never push to `main`', 'Use C++', 'Use C#', 'Ask @ops before <b>']);
  await pin(['Ask @ops before <b>']);
  expect(readFileSync(personal, 'utf8')).toBe(`${SECTION}- Use C++\n- Use C#\n- Ask \`@ops\` before \\<b>\n`);
});

test('a harness with no personal file gets the shared one', async () => {
  const { cwd, pin } = await project('codex');
  await pin();
  expect(readFileSync(join(cwd, 'AGENTS.md'), 'utf8')).toBe(SECTION);
});

test('a rule in the shared file is not pinned again to the personal one', async () => {
  const { pin, personal, shared } = await project();
  put(shared, '# Rules\n\n1. **Never** push to main\n');
  expect(await pin()).toMatchObject({ added: [], alreadyPinned: [{ text: LOST, file: 'CLAUDE.md' }], patch: '' });
  expect(existsSync(personal)).toBe(false);
});

test('every byte that was there stays', async () => {
  const { pin, personal } = await project();
  const cases = [
    ['', SECTION],
    ['# Notes\n\n', SECTION],
    ['# Notes', `\n\n${SECTION}`],
    ['\xef\xbb\xbf# Notes\r\ncaf\xe9  \r\n', `\n${SECTION}`.replaceAll('\n', '\r\n')],
    ['## Pinned rules\r\n\r\n- Be brief.', `\r\n- ${LOST}\r\n`],
    ['## Pinned rules\n\n## Other\n', `\n${SECTION}`],
  ];
  for (const [before, added] of cases) {
    writeFileSync(personal, before, 'latin1');
    await pin();
    expect(readFileSync(personal, 'latin1')).toBe(before + added);
  }
});

test('a link is followed inside the project and nowhere else', async () => {
  const { cwd, pin, shared } = await project();
  const linkTo = (target) => {
    rmSync(shared, { force: true });
    symlinkSync(target, shared);
    return pin([LOST], true);
  };
  const [outside, config] = [put(join(scratch(), 'profile'), 'mine\n'), put(join(cwd, '.git/config'), 'mine\n')];
  await expect(linkTo(outside)).rejects.toThrow(`${shared} is a link to ${outside}, outside`);
  await expect(linkTo(config)).rejects.toThrow('outside');
  await expect(linkTo(`${outside}.new`)).rejects.toThrow('a link to a file that does not exist');
  expect([readFileSync(outside, 'utf8'), readFileSync(config, 'utf8')]).toEqual(['mine\n', 'mine\n']);

  const agents = put(join(cwd, 'AGENTS.md'), '');
  await linkTo('AGENTS.md');
  expect([readFileSync(agents, 'utf8'), lstatSync(shared).isSymbolicLink()]).toEqual([SECTION, true]);
});

test('refusals name their cause and write nothing', async () => {
  const { cwd, plan, apply, pin, personal, shared } = await project();
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  for (const text of [token, `${token.slice(0, 2)}\u200b${token.slice(2)}`]) {
    await expect(pin([LOST, `Always use ${text}`])).rejects.toThrow(/holds a secret: Always use \[REDACTED:\w+\]$/);
  }
  await expect(pin([' \u200b'])).rejects.toThrow('no text');
  expect(readdirSync(cwd)).toEqual([]);

  const shown = await plan();
  put(personal, 'Written meanwhile\n');
  await expect(apply(shown)).rejects.toThrow('has changed since the diff was shown');
  expect(readFileSync(personal, 'utf8')).toBe('Written meanwhile\n');

  writeFileSync(personal, '\ufeff# Notes\n', 'utf16le');
  await expect(pin()).rejects.toThrow(`${personal} is not UTF-8`);
  mkdirSync(shared);
  await expect(pin([LOST], true)).rejects.toThrow(`${shared} is not a file`);
  rmSync(cwd, { recursive: true });
  await expect(pin()).rejects.toThrow(`${cwd} is not on this machine`);
  expect(existsSync(cwd)).toBe(false);
});

test.each([
  ['One\n\n# Two\r\n- three\u2028four', '- One # Two - three four'],
  ['# Heading', '- \\# Heading'],
  ['- - > quote', '- \\> quote'],
  ['1. first', '- 1\\. first'],
  ['---', '- \\---'],
  ['```sh', '- \\`\\`\\`sh'],
  ['Hide <!-- the rest', '- Hide \\<!-- the rest'],
  ['Read @~/notes.md, mail a@b.example', '- Read `@~/notes.md`, mail a@b.example'],
  ['Keep `@scope/pkg` and `<T>` if a < b', '- Keep `@scope/pkg` and `<T>` if a < b'],
  ['\u001b[31mRed\u202e\u{e0041}', '- Red'],
])('%j stays one inert list item', (text, item) => {
  expect(listItem(text)).toBe(item);
});

test.each([
  ['opencode', /^OpenCode reads the change with its next request\.$/],
  ['codex', /^Codex reads the change only when it is started again.*into a running session/],
  ['kimi-code', /only in a new session.*into a running session/],
  ['cline', /^Cline may not read the change/],
])('a plan says when %s will notice the pin', async (harness, sentence) => {
  expect((await (await project(harness)).plan()).takesEffect).toMatch(sentence);
});

test.each([
  ['credential', { kind: 'reply', text: 'What is the password for staging?' }, { kind: 'prompt', text: PASSWORD }],
  ['secret', { kind: 'shell', command: 'cat .env', output: `DB_PASSWORD=${PASSWORD}`, exitCode: 0 }],
])('a %s that only the session shows to be one is not pinned', async (kind, ...steps) => {
  const { cwd, plan, apply } = await project('claude-code', [...COMPACTED, ...steps]);
  const refusal = `Nothing was pinned, since this holds a secret: Always connect with [REDACTED:${kind}]\nIf that is no secret, add the line to CLAUDE.md yourself.`;
  for (const value of [PASSWORD, `${PASSWORD.slice(0, 4)}\u200b${PASSWORD.slice(4)}`]) {
    const texts = [LOST, `Always connect with ${value}`];
    await expect(plan(texts, true)).rejects.toThrow(refusal);
    await expect(apply({ digest: '' }, texts, true)).rejects.toThrow(refusal);
  }
  expect(readdirSync(cwd)).toEqual([]);
  expect((await plan([LOST], true)).added).toEqual([LOST]);
});
