import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { createAnonymiser, homeOfSession } from '../../main/analysis/redaction/anonymise.ts';
import { commandLine } from '../support/cli.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { PASSWORD, TOKEN } from '../support/secrets.ts';
import { sessionApi } from '../support/session-api.ts';

const PICTURE = Buffer.from('picture').toString('base64');
const STEPS = [
  { kind: 'prompt', text: `Log in with ${PASSWORD} please`, pngBase64: PICTURE },
  { kind: 'shell', command: 'env', output: `DB_PASSWORD=${PASSWORD}\n\u001b[32m${TOKEN}\u001b[0m`, exitCode: 1 },
  { kind: 'edit', path: 'a.ts', before: 'old', after: `login("${TOKEN}")` },
  { kind: 'reply', text: 'Done, mirela.' },
];
const FORMATS = ['markdown', 'json', 'html'];

test.each(FORMATS)('%s hides secrets, also bare ones, and on request the user', async (format) => {
  const { text } = await sessionApi(STEPS, { cwd: '/home/mirela/atlas' });
  const shows = async (options) => {
    const exported = await text(`export?format=${format}${options}`);
    return [PASSWORD, TOKEN, 'mirela', '~/atlas', PICTURE].filter((word) => exported.includes(word));
  };
  const picture = format === 'markdown' ? [] : [PICTURE];
  expect(await shows('')).toEqual(['mirela', ...picture]);
  expect(await shows('&redact=false&anonymise=true')).toEqual([PASSWORD, TOKEN, '~/atlas', ...picture]);
});

test.each(FORMATS)('%s hides a password that was given in answer to a question', async (format) => {
  const { text } = await sessionApi([
    { kind: 'prompt', text: 'Dump the staging database' },
    { kind: 'reply', text: 'What is the password for it?' },
    { kind: 'prompt', text: 'Quill7pond' },
    { kind: 'shell', command: 'dump staging Quill7pond', output: 'done', exitCode: 0 },
  ]);
  const exported = await text(`export?format=${format}`);
  expect([exported.includes('Quill7pond'), exported.includes('REDACTED:credential')]).toEqual([false, true]);
});

test('the preview counts each secret once, and shows none', async () => {
  const { get } = await sessionApi(STEPS);
  expect(await get('export/preview')).toEqual({
    secrets: 2,
    images: 1,
    previews: [
      { kind: 'secret', seq: 1, before: 'DB_PASSWORD=', after: '' },
      { kind: 'github', seq: 1, before: '', after: '' },
    ],
  });
});

test('a long session comes in parts that hold each event once and whole', async () => {
  const texts = Array.from({ length: 70 }, (_, at) => `${at} ${'word '.repeat(7000)}end`);
  const { request } = await sessionApi(texts.map((text, at) => ({ kind: at % 2 ? 'reply' : 'prompt', text })));
  const parts = [];
  for await (const part of (await request('export?format=json&redact=false')).body) parts.push(part);
  const { format, version, redactedSecrets, events } = JSON.parse(Buffer.concat(parts).toString());
  expect([parts.length, format, version, redactedSecrets]).toEqual([3, 'carryover-session', 1, null]);
  expect(events.map(({ text }) => text)).toEqual(texts);
});

test('session text stays text in HTML, and in Markdown under a trusting viewer', async () => {
  const hostile = [
    '<script>alert(1)</script>',
    '\t<iframe src=x>',
    '![](https://example.invalid/a.png)',
    '[x](javascript:alert(1))',
    '![later]',
    '[later]: https://example.invalid/b.png',
    '```\nnever closed',
    '</pre></title>\n````\n<img src=x>',
  ];
  const steps = hostile.flatMap((text) => [
    { kind: 'prompt', text },
    { kind: 'shell', command: text, output: text, exitCode: 0 },
    { kind: 'edit', path: '`<img src=x>', before: 'a', after: text },
    { kind: 'reply', text },
  ]);
  const { text } = await sessionApi(steps, { title: hostile.at(-1) });
  const viewer = new MarkdownIt({ html: true });
  viewer.validateLink = () => true;
  const viewed = viewer.render(await text('export?format=markdown'));
  for (const page of [viewed, await text('export?format=html')]) {
    expect(page.match(/<(?:script|iframe|img|a)\b/g)).toBeNull();
    expect(page).toContain('&lt;script&gt;alert(1)&lt;/script&gt;');
  }
  expect(viewed.match(/<h2>Agent<\/h2>/g)).toHaveLength(hostile.length);
});

test.each([
  ['/home/ana', null, '/home/ana/x -home-ana-x Ana banana /home/anabel', '~/x -home-user-x user banana /home/anabel'],
  ['/home/dev', null, '/home/dev/x: npm run dev', '~/x: npm run dev'],
  ['/', 'C:\\Users\\Bo Li\\app', '"c:\\\\Users\\\\Bo Li\\\\app\\nBo Li" /Bo%20Li/', '"~\\\\app\\nuser" /user/'],
])('anonymising for %s and %s', (home, cwd, text, expected) => {
  expect(createAnonymiser(home, homeOfSession(cwd, []))(text)).toBe(expected);
});

test.each([
  [
    '/Users/mirela/a.ts and file:///Users/mirela/b.ts, unlike /Users/runner/a, /Users/runner/b and /Users/runner/c',
    '/Users/mirela',
  ],
  ['"C:\\\\Users\\\\mirela\\\\a.ts"', 'C:\\Users\\mirela'],
  ['src/home/page/a.ts, ./home/page/b.ts and example.com/home/news/1', null],
  ['The page at /home/settings/profile is slow.', null],
  ['GET /Users/123/profile, /Users/Details/5 and /home/news/index.html are slow.', null],
  ['at send (/home/mirela/atlas/upload.ts:3:1)', '/home/mirela'],
  ['See C:\\Users\\86138\\Desktop.', 'C:\\Users\\86138'],
  ['See /Users/20231234/atlas/a.ts.', '/Users/20231234'],
  ['See /Users/4mirela/2024-notes.', '/Users/4mirela'],
  ['See c:/Users/mirela/atlas.', 'c:/Users/mirela'],
])('a session whose folder tells no home has that of its texts: %s', (text, home) => {
  expect(homeOfSession('/srv/app', [{ kind: 'reply', text }])).toBe(home);
});

test.each([
  [null, { command: 'cd /home/mirela/atlas && ls' }, '/home/mirela'],
  [null, { path: 'C:\\Users\\Mirela Pop\\a.ts' }, 'C:\\Users\\Mirela Pop'],
  ['/Users/Shared/atlas', { path: '/Users/mirela/.zshrc' }, '/Users/mirela'],
  ['/c/Users/mirela/atlas', {}, '/c/Users/mirela'],
  ['/var/home/mirela/atlas', {}, '/var/home/mirela'],
  ['\\\\wsl.localhost\\Ubuntu\\home\\mirela\\atlas', {}, '\\\\wsl.localhost\\Ubuntu\\home\\mirela'],
])('a session in %s with the call %j has its home hidden', (cwd, tool, home) => {
  expect(createAnonymiser('/home/dev', homeOfSession(cwd, [{ kind: 'tool', text: '', tool }]))(`in ${home}`)).toBe(
    'in ~',
  );
});

test("a call's path tells a home under /home", () => {
  expect(homeOfSession(null, [{ kind: 'tool', text: '', tool: { path: '/home/mirela/a.ts' } }])).toBe('/home/mirela');
});

test('anonymising hides a home that only the events name', async () => {
  const steps = [{ kind: 'prompt', text: 'Read /Users/mirela/atlas/a.ts, which mirela owns.' }];
  const { text } = await sessionApi(steps, { cwd: '/srv/atlas' });
  expect(await text('export?format=markdown&anonymise=true')).toContain('Read ~/atlas/a.ts, which user owns.');
});

test('the command takes its format from the name of the file, and never overwrites', async () => {
  const home = scratch();
  await writeSample(home, 'claude-code', STEPS);
  const { run } = commandLine(home);
  const [fresh, taken] = [join(home, 'new.html'), put(join(home, 'notes.md'), 'mine')];
  expect(await run('export', SAMPLE_ID, '--out', fresh)).toEqual({
    status: 0,
    stdout: '',
    stderr: `Saved as ${fresh}. 2 secrets redacted.\n`,
  });
  expect(readFileSync(fresh, 'utf8')).toMatch(/^<!doctype html>.*<\/html>\n$/s);
  expect(await run('export', SAMPLE_ID, '--out', taken)).toEqual({
    status: 1,
    stdout: '',
    stderr: `carryover: ${taken} exists and is left as it is. Choose another name.\n`,
  });
  expect(readFileSync(taken, 'utf8')).toBe('mine');
  expect((await run('export', SAMPLE_ID, '--no-redact')).stdout).toContain(`\n+login("${TOKEN}")\n`);
});

test('a session that only the archive has exports the same events, images included', async () => {
  const home = scratch();
  await writeSample(home, 'claude-code', STEPS);
  const { json } = commandLine(home);
  await json('index');
  const live = await json('export', SAMPLE_ID);
  rmSync(join(home, '.claude/projects/-work-atlas', `${SAMPLE_ID}.jsonl`));
  await json('index');
  expect(live.events[0].images).toEqual([{ mediaType: 'image/png', data: PICTURE }]);
  expect(await json('export', SAMPLE_ID)).toEqual({ ...live, session: { ...live.session, sourceGone: true } });
});
