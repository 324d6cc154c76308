import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { jsonLines } from '../../main/harnesses/common/sample-kit.ts';
import { gist, indexHome } from '../support/indexed.ts';
import {
  call,
  chain,
  fileName,
  header,
  message,
  reply,
  result,
  text,
  time,
  tokens,
  user,
  withId,
} from '../support/pi-entries.ts';
import { put, scratch } from '../support/scratch.ts';

const FOLDER = '.omp/agent/sessions/-atlas';

const log = (id, entries, fields, title = '') => [
  { type: 'title', v: 1, title },
  header(id, fields),
  ...chain(entries),
];

async function read(entries, home = scratch()) {
  put(join(home, FOLDER, fileName('one')), log('one', entries));
  const indexed = await indexHome(home);
  return { indexed, events: indexed.events() };
}

test('a rewrite in the middle is noticed, and a pruned read keeps its text', async () => {
  const home = scratch();
  const details = { totalLines: 1, displayContent: { text: 'let a;', startLine: 1 } };
  const padding = reply('x'.repeat(9000));
  const around = (middle) => [padding, call('read', { path: 'a.js' }), middle, padding];
  const { indexed, events } = await read(around(result('[a.js#AB12]\n1:let a;', { details })), home);
  expect([events[1].text, events[1].tool.fileContent]).toEqual(['[a.js#AB12]\n1:let a;', 'let a;']);
  const pruned = result('[Superseded by a newer read of this file]', { details, prunedAt: 1 });
  put(join(home, FOLDER, fileName('one')), log('one', [...around(pruned), user('next')]));
  await indexed.refresh();
  expect(indexed.events().map((event) => event.text.slice(0, 6))).toEqual(['xxxxxx', 'let a;', 'xxxxxx', 'next']);
});

test.each([
  ['Slot', [{ type: 'title_change', title: 'Change' }], 'Slot'],
  ['', [{ type: 'title_change', title: 'Change' }], 'Change'],
  ['', [], 'Header'],
])('the title is that of the slot (%s), the last change or the header', async (slot, entries, title) => {
  const home = scratch();
  put(join(home, FOLDER, fileName('one')), log('one', [user('a'), ...entries], { title: 'Header' }, slot));
  expect((await indexHome(home)).sessions()[0].title).toBe(title);
});

test('what the harness wrote is no prompt, and side requests count', async () => {
  const { indexed, events } = await read([
    user('typed', { attribution: 'user' }),
    user('Continue.', { attribution: 'agent' }),
    message('developer', { content: [text('Finish the todos')] }),
    message('fileMention', { files: [{ path: 'a.js', content: 'let a;' }] }),
    message('pythonExecution', { code: 'print(1)', output: '1' }),
    { type: 'mode_change' },
    { type: 'model_usage', purpose: 'title', model: 'gpt-5-mini', usage: tokens(9) },
  ]);
  expect(events.map(gist)).toEqual([
    'prompt: typed',
    'context: Continue.',
    'context: Finish the todos',
    'context: let a;',
    'notice: print(1)\n1',
  ]);
  expect([indexed.sessions()[0].usage.input, indexed.report().unknown]).toEqual([9, []]);
});

test('an edit names its files in its patch, and its result has their text', async () => {
  const start = { type: 'custom', customType: 'tool_execution_start', data: { toolCallId: 'c' } };
  const details = { path: '/work/atlas/a.js', diff: '-1|a\n+1|b', oldText: 'a\n', newText: 'b\n' };
  const { events } = await read([
    ...[call('edit', { i: 'Renaming', input: '[a.js#AB12]\nPUT 1.=1:\n+b' }), start, result('ok', { details })],
    ...[call('edit', { input: '[b.js#AB12]\nREM\n[c.js#CD34]\nREM' }), result('stale', { isError: true })],
  ]);
  expect(events.map(({ copies, tool }) => [copies, tool.subject, tool.outcome, tool.edits])).toEqual([
    [
      2,
      'Renaming',
      'ok',
      [
        {
          path: 'a.js',
          change: 'modify',
          patch: '@@ -1,1 +1,1 @@\n-a\n+b\n',
          contentBefore: 'a\n',
          contentAfter: 'b\n',
        },
      ],
    ],
    [1, undefined, 'failed', ['b.js', 'c.js'].map((path) => ({ path, change: 'modify' }))],
  ]);
});

test.each([
  [
    'snapcompact',
    { snapcompact: { text: '¶user:No tabs.█Ever.█¶ai:Fine.' } },
    'readable',
    { texts: ['No tabs.\nEver.', 'Fine.'] },
  ],
  ['remote', { openaiRemoteCompaction: {} }, 'encrypted', {}],
])('a %s compaction says what the model was sent', async (method, preserveData, summary, kept) => {
  const { events } = await read([
    user('a'),
    { type: 'compaction', summary: 'Guide', method, preserveData, tokensBefore: 9, tokensAfter: 12 },
  ]);
  expect(events[1].compaction).toEqual({ trigger: null, tokensBefore: 9, tokensAfter: 12, summary, kept });
});

test('subagents nest, a fork is told from them, and a copy of their folder counts once', async () => {
  const home = scratch();
  const main = join(home, FOLDER, fileName('main'));
  const task = (name) => call('task', { tasks: [{ name, task: `Do ${name}` }] });
  const assigned = (name) => user(`Complete assignment thoroughly:\n\nDo ${name}`, { attribution: 'agent' });
  const later = (seconds, entries) => entries.map((entry) => ({ ...entry, timestamp: time(seconds) }));
  put(main, log('main', [user('a'), task('Scan')]));
  put(
    join(home, FOLDER, fileName('fork')),
    log('fork', [user('a'), task('Scan'), { ...user('b'), timestamp: time(60) }], {
      parentSession: 'main',
      timestamp: time(50),
    }),
  );
  for (const id of ['main', 'fork']) {
    const folder = join(home, FOLDER, fileName(id).replace('.jsonl', ''));
    put(join(folder, 'Scan.jsonl'), log('child', later(10, [assigned('Scan'), task('Deep')]), { parentSession: main }));
    put(
      join(folder, 'Scan/Deep.jsonl'),
      log('grandchild', later(20, [assigned('Deep')]), { parentSession: '/x/Scan.jsonl' }),
    );
  }
  const indexed = await indexHome(home);
  const parentOf = ({ parentId }) => indexed.sessions().find(({ id }) => id === parentId)?.nativeId;
  expect(
    indexed
      .sessions()
      .map((session) => [session.nativeId, session.relation, parentOf(session)])
      .sort(),
  ).toEqual([
    ['child', 'subagent', 'main'],
    ['fork', 'fork', 'main'],
    ['grandchild', 'subagent', 'child'],
    ['main', null, undefined],
  ]);
  const child = indexed.events(withId(indexed, 'child'));
  expect([gist(child[0]), child[1].tool.childKey]).toEqual(['prompt: Do Scan', 'grandchild']);
});

test('a session keeps its id and its image when it is archived, and no login or leftover is read', async () => {
  const home = scratch();
  const hash = 'ab'.repeat(32);
  const entries = [user([text('a'), { type: 'image', data: `blob:sha256:${hash}`, mimeType: 'image/png' }])];
  put(join(home, '.omp/agent/blobs', hash), 'picture');
  put(join(home, '.omp/agent/agent.db'), 'secret');
  put(join(home, FOLDER, `${fileName('old')}.1.bak`), log('old', entries));
  const { id } = (await read(entries, home)).indexed.sessions()[0];
  rmSync(join(home, FOLDER, fileName('one')));
  const archived = join(home, '.omp/agent/archive/sessions/-atlas', `${fileName('one')}.gz`);
  put(archived, gzipSync(jsonLines(log('one', entries))));
  const indexed = await indexHome(home);
  expect(indexed.sessions().map((session) => session.id)).toEqual([id]);
  expect(String(Buffer.from((await indexed.engine.run('image', { id, seq: 0, index: 0 })).bytes))).toBe('picture');
  const files = indexed.db.prepare('SELECT path FROM source_files ORDER BY path').pluck().all();
  expect(files).toEqual([archived, join(home, '.omp/agent/blobs', hash)]);
});

test('profiles and moved folders are searched', async () => {
  const home = scratch();
  const roots = { config: '.mine/agent', profile: '.omp/profiles/work/agent', xdg: 'data/omp' };
  for (const [id, root] of Object.entries(roots))
    put(join(home, root, 'sessions/-a', fileName(id)), log(id, [user(id)]));
  const indexed = await indexHome(home, { storeEnv: { PI_CONFIG_DIR: '.mine', XDG_DATA_HOME: join(home, 'data') } });
  expect(
    indexed
      .sessions()
      .map(({ nativeId }) => nativeId)
      .sort(),
  ).toEqual(Object.keys(roots));
});
