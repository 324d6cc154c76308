import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChanges } from '../../renderer/timeline/outline.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { appOver } from '../support/session-api.ts';

const OPENING = [
  { kind: 'prompt', text: 'Look', pngBase64: Buffer.from('picture').toString('base64') },
  { kind: 'reply', text: 'Seen' },
];

async function serve(steps, rewrite = (text) => text) {
  const home = scratch();
  await writeSample(home, 'claude-code', steps);
  const folder = join(home, '.claude/projects/-work-atlas');
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.jsonl')),
  );
  writeFileSync(file, rewrite(readFileSync(file, 'utf8')));
  const indexed = await indexHome(home);
  const app = appOver(indexed.engine);
  const request = (path) => app.request(`/api/sessions/${indexed.sessions()[0].id}/${path}`);
  return { ...indexed, home, request, get: async (path) => (await request(path)).json() };
}

test('an opening is the whole outline with the first page', async () => {
  const { get } = await serve(Array.from({ length: 40 }, () => OPENING).flat());
  const { outline, firstPage } = await get('opening');
  expect([outline.count, firstPage.length]).toEqual([80, 64]);
  expect([outline, firstPage]).toEqual([await get('outline'), await get('event-pages/0')]);
});

test('an outline sends only what changed, and adds up to the whole', async () => {
  const { get, home, refresh } = await serve(OPENING);
  const first = await get('outline');
  const since = `outline?generation=${first.generation}&revision=${first.revision}`;
  expect(await get(since)).toEqual({ ...first, pages: [], context: null });

  await writeSample(home, 'claude-code', [...OPENING, { kind: 'shell', command: 'make', output: 'no', exitCode: 2 }]);
  await refresh();
  const changes = await get(since);
  expect(applyChanges(undefined, changes).events[2]).toMatchObject({ seq: 2, type: 'shell', failed: true });
  expect(applyChanges(applyChanges(undefined, first), changes)).toEqual(applyChanges(undefined, await get('outline')));

  await writeSample(home, 'claude-code', [{ kind: 'prompt', text: 'Another start' }]);
  await refresh();
  expect(applyChanges(applyChanges(undefined, first), await get(since)).events.map(({ type }) => type)).toEqual([
    'prompt',
  ]);
});

test('the context curve leaves out requests that are not turns of the conversation', async () => {
  const { get, db, sessions } = await serve(OPENING);
  const { input, cacheRead, cacheWrite } = sessions()[0].usage;
  expect((await get('outline')).context).toEqual([[1, input + cacheRead + cacheWrite]]);
  for (const scope of ['side', 'total']) {
    db.prepare('UPDATE requests SET scope = ?').run(scope);
    expect((await get('outline')).context).toEqual([]);
  }
});

test.each([
  ['lines', 'a line of output\n'.repeat(20_000).trim()],
  ['one line of surrogate pairs', `x${'😀'.repeat(120_000)}`],
])('a long text of %s comes in parts that join up', async (_name, output) => {
  const { get } = await serve([...OPENING, { kind: 'shell', command: 'make', output, exitCode: 0 }]);
  expect((await get('event-pages/0'))[2].cut).toEqual(['text']);
  const { parts } = await get('events/2/text?field=text&part=0');
  const texts = await Promise.all(
    Array.from({ length: parts }, async (_, part) => (await get(`events/2/text?field=text&part=${part}`)).text),
  );
  expect(parts).toBeGreaterThan(2);
  expect(texts.join('') === output && texts.every((text) => text.isWellFormed())).toBe(true);
});

test('only raster images are served', async () => {
  const png = await (await serve(OPENING)).request('events/0/images/0');
  expect([png.headers.get('Content-Type'), await png.text()]).toEqual(['image/png', 'picture']);
  const { get } = await serve(OPENING, (text) => text.replaceAll('image/png', 'image/svg+xml'));
  expect(await get('events/0/images/0')).toEqual({ error: 'Images of type image/svg+xml are not shown.' });
});

test('a wrong address is refused in words', async () => {
  const { get } = await serve(OPENING);
  expect(await Promise.all(['events/9/records', 'events/0/records/99', 'event-pages/-1'].map(get))).toEqual([
    { error: 'The session has no event 9.' },
    { error: 'The event has no such record.' },
    { error: 'page: Expected a whole number' },
  ]);
});
