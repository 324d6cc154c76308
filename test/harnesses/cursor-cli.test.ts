import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cursorCli } from '../../main/harnesses/cursor-cli/index.ts';
import { changeSettings } from '../../main/user/settings.ts';
import { blobWriter, transcriptLine, transcriptPath } from '../support/cursor.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { everythingKept, liveDatabase, rawRows } from '../support/row-stores.ts';
import { put, scratch } from '../support/scratch.ts';

const TABLES =
  'CREATE TABLE blobs (id TEXT PRIMARY KEY, data BLOB); CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)';
const PNG = Buffer.from('89504e470d0a1a0a0001', 'hex');

function store({ home = scratch(), id = 'chat-1', folder = join(home, '.cursor', 'chats', 'abc', id) } = {}) {
  const path = join(folder, 'store.db');
  const db = liveDatabase(path, TABLES);
  const writer = blobWriter((...blob) => db.prepare('REPLACE INTO blobs VALUES (?, ?)').run(blob));
  const save = (root, meta = {}, encoding = 'hex') => {
    const latestRootBlobId = Buffer.from(writer.blob(root).base64, 'base64').toString('hex');
    const text = JSON.stringify({ agentId: id, name: 'New Agent', latestRootBlobId, ...meta });
    db.prepare("REPLACE INTO meta VALUES ('0', ?)").run(Buffer.from(text).toString(encoding));
  };
  return { ...writer, home, path, db, save };
}

const gists = (indexed, session) => indexed.events(session).map(gist);

test('only the latest root is read, equal blobs count each time, and rows in the WAL appear', async () => {
  const { home, save, turn, asked, said } = store();
  save({ 8: [turn('continue', 'Done.'), turn('a turn that is rewound', 'Gone.')] });
  const indexed = await indexHome(home);
  const pair = [asked('continue'), said('Done.')];
  save({ 1: [...pair, ...pair], 8: [turn('continue', 'Done.'), turn('continue', 'Done.')] }, {}, 'utf8');
  await indexed.refresh();
  const once = [
    ['prompt: continue', 2],
    ['reply: Done.', 2],
  ];
  expect(indexed.events().map((event) => [gist(event), event.copies])).toEqual([...once, ...once]);
  expect(indexed.sessions()).toMatchObject([{ title: 'continue', usage: null, models: [] }]);
});

test('a call joins its step and its messages by an id that holds a line feed', async () => {
  const { home, save, turn, asked, message } = store();
  const call = (toolCallId, toolName, args) => ({ type: 'tool-call', toolCallId, toolName, args });
  const result = (toolCallId, text) => message('tool', [{ type: 'tool-result', toolCallId, result: text }]);
  const calls = [
    call('b', 'StrReplace', { path: '/w/a.ts', old_string: '1', new_string: '2' }),
    call('a\nfc', 'Shell', { command: 'make' }),
    call('c', 'Teleport', {}),
  ];
  const edited = { 5: '--- a\n+++ b\n@@ -1 +1 @@\n-1\n+2\n', 6: '1\n', 7: '2\n' };
  save({
    1: [asked('go'), message('assistant', calls), result('b', 'Updated.'), result('c', 'Arrived.')],
    8: turn(
      'go',
      { 2: { 1: { 1: { 1: 'make' }, 2: { 2: { 3: -1, 5: 'out\n', 6: 'err\n', 7: 40 } } }, 57: 'a\nfc' } },
      { 2: { 12: { 1: { 1: '/w/a.ts' }, 2: { 1: edited } }, 57: 'b' } },
      { 2: { 48: { 1: { 1: 'there' } }, 57: 'c' } },
      { 2: { 1: { 1: { 1: 'rm -r x' }, 2: { 4: { 1: 'rm -r x' } } }, 57: 'd' } },
      { 2: { 8: { 1: { 1: '/w/b.ts' } }, 57: 'e' } },
    ),
  });
  const indexed = await indexHome(home);
  const replacements = [{ before: '1', after: '2' }];
  const edit = {
    change: 'modify',
    replacements,
    patch: '@@ -1 +1 @@\n-1\n+2\n',
    contentBefore: '1\n',
    contentAfter: '2\n',
  };
  expect(indexed.events().flatMap(({ text, tool }) => (tool ? [{ text, ...tool }] : []))).toEqual([
    {
      name: 'Shell',
      action: 'shell',
      command: 'make',
      outcome: 'failed',
      exitCode: -1,
      durationMs: 40,
      text: 'out\nerr\n',
    },
    {
      name: 'StrReplace',
      action: 'edit',
      path: '/w/a.ts',
      outcome: 'ok',
      edits: [{ path: '/w/a.ts', ...edit }],
      text: 'Updated.',
    },
    { name: 'Teleport', action: 'other', outcome: 'ok', text: 'Arrived.' },
    { name: 'Shell', action: 'shell', command: 'rm -r x', outcome: 'failed', text: '' },
    { name: 'Read', action: 'read', path: '/w/b.ts', outcome: 'none', text: '' },
  ]);
  expect(indexed.report().unknown).toEqual([['tool 48', 1]]);
});

test('long prompts, images, simulated messages, commands of the person and calls that were cut short', async () => {
  const { home, save, turn, blob, bytes } = store();
  const read = blob({ 2: { 8: { 1: { 1: '/w/a' }, 2: { 1: { 4: 2, 10: bytes('line\n') } } } } });
  save({
    8: [
      turn({ 18: bytes('a long prompt'), 3: { 1: { 1: bytes(PNG) } } }, { 2: { 34: { 1: read } } }),
      turn({ 1: 'The build finished.', 5: 1 }),
      blob({ 2: { 1: blob({ 1: 'ls' }), 2: blob({ 1: 'a.ts' }) } }),
    ],
  });
  const indexed = await indexHome(home);
  expect(gists(indexed)).toEqual([
    'prompt: a long prompt',
    'read /w/a ok',
    'context: The build finished.',
    'notice: $ ls\na.ts',
  ]);
  expect(indexed.events()[1].tool.fileContent).toBe('line\n');
  const image = await indexed.engine.run('image', { id: indexed.sessions()[0].id, seq: 0, index: 0 });
  expect([image.mediaType, Buffer.from(image.bytes)]).toEqual(['image/png', PNG]);
});

test('a merged todo call gives the whole list', async () => {
  const { home, save, turn } = store();
  const write = (todos, merge) => ({ 2: { 9: { 1: { 1: todos, 2: merge } } } });
  const first = [
    { 1: 'a', 2: 'Clamp', 3: 2 },
    { 1: 'b', 2: 'Document', 3: 1 },
  ];
  save({ 8: turn('go', write(first), write({ 1: 'a', 3: 3 }, 1)) });
  expect((await indexHome(home)).events().at(-1).tool.todos).toEqual([
    { text: 'Clamp', status: 'completed' },
    { text: 'Document', status: 'pending' },
  ]);
});

test('archives give back turns that the root let go, and a compaction follows the tail that it kept', async () => {
  const { home, save, turn, blob, asked, said, summary, message } = store();
  const [first, second] = [summary('One: <user_query>continue</user_query>'), summary('Two')];
  const rules = message('user', '<rules>Never push.</rules>');
  save({
    1: [rules, second, asked('continue'), said('C'), asked('last'), said('D')],
    8: [turn('continue', 'C'), turn('last', 'D')],
    13: [
      blob({ 1: [asked('continue'), said('A')], 4: first }),
      blob({ 1: [first, asked('next'), said('B')], 2: 'Two', 3: 2, 4: second }),
    ],
  });
  const indexed = await indexHome(home);
  const events = indexed.events();
  expect(events.map(gist)).toEqual([
    'context: Never push.',
    'prompt: continue',
    'reply: A',
    'compaction: One: <user_query>continue</user_query>',
    'prompt: next',
    'reply: B',
    'prompt: continue',
    'reply: C',
    'compaction: Two',
    'prompt: last',
    'reply: D',
  ]);
  expect(events[0].anchor).toBe(true);
  expect([events[3].compaction.kept, events[8].compaction.kept]).toEqual([
    {},
    { eventKeys: [events[6].key, events[7].key] },
  ]);
});

test('a summary without an archive stands before the turn that follows it, however that is worded', async () => {
  const { home, save, turn, asked, said, summary } = store();
  save({ 1: [summary('So far'), asked('see /w/a.ts'), said('B')], 8: [turn('one', 'A'), turn('see @a.ts', 'B')] });
  expect(gists(await indexHome(home))).toEqual([
    'prompt: one',
    'reply: A',
    'compaction: So far',
    'prompt: see @a.ts',
    'reply: B',
  ]);
});

test('messages alone give outcomes, although isError stays false', async () => {
  const { home, save, asked, message } = store();
  const highLevelToolCallResult = { isError: false, output: { failure: { exitCode: 3 } } };
  const call = { type: 'tool-call', toolCallId: 'a', toolName: 'Shell', args: { command: 'make' } };
  const result = { type: 'tool-result', toolCallId: 'a', result: 'broken' };
  save(
    { 1: [asked('go'), message('assistant', [call]), message('tool', [result], { highLevelToolCallResult })] },
    { lastUsedModel: 'default' },
  );
  const indexed = await indexHome(home);
  expect(indexed.events()[1].tool).toEqual({
    name: 'Shell',
    action: 'shell',
    command: 'make',
    outcome: 'failed',
    exitCode: 3,
  });
  expect(indexed.sessions()[0].models).toEqual([]);
});

test('fields and blobs that no schema knows are in the raw rows', async () => {
  const { home, save, turn, blob } = store();
  save({ 8: turn({ 1: 'go', 77: 'a new field' }), 31: { 1: 'child', 2: blob({ 4: 'behind a new reference' }) } });
  expect(Object.values(await rawRows(await indexHome(home)))).toEqual(
    expect.arrayContaining([{ text: 'go', 77: 'a new field' }, { 4: 'behind a new reference' }]),
  );
});

test('a missing or damaged blob costs that step alone, and is named', async () => {
  const { home, path, save, blob, bytes } = store();
  const steps = [
    { base64: Buffer.alloc(32, 255).toString('base64') },
    bytes(Buffer.from([10, 9])),
    blob({ 1: { 1: 'Here.' } }),
  ];
  save({ 8: blob({ 1: { 1: blob({ 1: 'go' }), 2: steps } }) });
  const indexed = await indexHome(home);
  expect(gists(indexed)).toEqual(['prompt: go', 'reply: Here.']);
  expect(indexed.problems()).toMatchObject([
    { path, message: `meta/0: It leads to the blob ${'f'.repeat(64)}, which is missing` },
    { path, message: expect.stringMatching(/^blobs\/\w+: Not a valid protobuf message$/) },
  ]);
});

test('the encryption key is kept nowhere, even when its row is damaged', async () => {
  const key = 'SECRET-blob-key';
  const { home, save, turn } = store();
  save({ 8: turn('a plain prompt') }, { blobEncryptionKey: key });
  const torn = Buffer.from(`{"agentId":"chat-2","blobEncryptionKey":"${key}`).toString('hex');
  store({ home, id: 'chat-2' }).db.prepare("INSERT INTO meta VALUES ('0', ?)").run(torn);
  const indexed = await indexHome(home);
  const kept = await everythingKept(indexed);
  expect(kept).toContain('a plain prompt');
  expect([key, Buffer.from(key).toString('hex')].filter((form) => kept.includes(form))).toEqual([]);
  expect(indexed.problems().map(({ message }) => message)).toEqual(['meta/0: Not valid JSON']);
});

test('a damaged store is named once, its transcript serves, and it is not read again until it changes', async () => {
  const home = scratch();
  const path = put(join(home, '.cursor', 'chats', 'abc', 'chat-1', 'store.db'), 'not a database '.repeat(20));
  put(transcriptPath(home, 'chat-1/chat-1.jsonl'), [transcriptLine('user', '<user_query>go</user_query>')]);
  const indexed = await indexHome(home);
  expect(gists(indexed)).toEqual(['prompt: go']);
  expect(indexed.problems()).toMatchObject([{ path, message: 'Cannot be read: it is not an SQLite database' }]);
  const { version } = indexed.engine;
  await indexed.refresh();
  expect(indexed.engine.version).toBe(version);
});

test('a transcript gives times to the minute, no reasoning and no outcomes; its subagent is found', async () => {
  const home = scratch();
  put(join(home, '.cursor', 'chats', 'abc', 'chat-1', 'meta.json'), '{"cwd":"/work/my atlas","title":"Zoom"}');
  put(transcriptPath(home, 'chat-1/chat-1.jsonl'), [
    transcriptLine(
      'user',
      '<timestamp>Monday, Mar 9, 2026, 3:45 PM (UTC+5:30)</timestamp>\n<user_query>\ngo\n</user_query>',
    ),
    transcriptLine('assistant', '[REDACTED]', { type: 'tool_use', name: 'Shell', input: { command: 'ls' } }),
    transcriptLine('assistant', 'Done.\n\n[REDACTED]'),
    { type: 'turn_ended', status: 'success' },
  ]);
  put(transcriptPath(home, 'chat-1/subagents/child.jsonl'), [transcriptLine('user', 'Look around.')]);
  const indexed = await indexHome(home);
  const [parent, child] = ['chat-1', 'child'].map((id) => indexed.sessions().find(({ nativeId }) => nativeId === id));
  expect(parent).toMatchObject({
    harness: 'cursor-cli',
    cwd: '/work/my atlas',
    title: 'Zoom',
    startedAt: '2026-03-09T10:15:00.000Z',
  });
  expect(gists(indexed, parent)).toEqual(['prompt: go', 'shell ls none', 'reply: Done.']);
  expect(child).toMatchObject({
    harness: 'cursor-cli',
    parentId: parent.id,
    relation: 'subagent',
    title: 'Look around.',
  });
});

test('the older text transcript is read, with Windows line ends and a prompt that quotes its markers', async () => {
  const home = scratch();
  const text = [
    'user:',
    '<user_query>',
    'Explain:',
    'assistant:',
    '</user_query>',
    '',
    'assistant:',
    '[Thinking] Hm.',
    '',
  ];
  const rest = ['Looking.', '[Tool call] Shell', '  command: ls', '', '[Tool result] Shell', '', 'assistant:', 'Done.'];
  put(transcriptPath(home, 'old.txt'), [...text, ...rest].join('\r\n'));
  expect(gists(await indexHome(home))).toEqual([
    'prompt: Explain:\nassistant:',
    'reasoning: Hm.',
    'reply: Looking.',
    'shell ls none',
    'reply: Done.',
  ]);
});

test("a subagent whose state lies inside its parent's is a session", async () => {
  const { home, save, turn } = store();
  const task = { 2: { 19: { 1: { 2: 'Look.' }, 2: { 1: { 1: { 1: { 1: 'Nothing.' } }, 2: 'child' } } } } };
  save({ 8: turn('go', task), 16: { 1: 'child', 2: { 1: { 8: turn('Look.', 'Nothing.') } } } });
  const indexed = await indexHome(home);
  const child = indexed.sessions().find(({ relation }) => relation === 'subagent');
  expect(gists(indexed, child)).toEqual(['prompt: Look.', 'reply: Nothing.']);
  expect(indexed.events({ id: child.parentId })[1]).toMatchObject({ text: 'Nothing.', tool: { childKey: 'child' } });
});

test('stores are found through each override, in the folder for ACP, and as a stray file', async () => {
  const [home, config, xdg, dataDir] = [scratch(), scratch(), scratch(), scratch()];
  const folders = {
    a: join(config, 'chats', 'h', 'a'),
    b: join(xdg, 'cursor', 'chats', 'h', 'b'),
    c: join(config, 'acp-sessions', 'c'),
    d: scratch(),
  };
  for (const [id, folder] of Object.entries(folders)) {
    const { save, turn } = store({ id, folder });
    save({ 8: turn('go'), 9: 'file:///d%3A/work/app' });
  }
  changeSettings(dataDir, () => ({ addedPaths: [join(folders.d, 'store.db')] }));
  const indexed = await indexHome(home, { dataDir, storeEnv: { CURSOR_CONFIG_DIR: config, XDG_CONFIG_HOME: xdg } });
  expect(
    indexed
      .sessions()
      .map(({ harness, nativeId, cwd }) => `${harness} ${nativeId} ${cwd}`)
      .sort(),
  ).toEqual(Object.keys(folders).map((id) => `cursor-cli ${id} d:\\work\\app`));
});

test('resume takes the id, unless it could pass for an option', () => {
  expect(cursorCli.resume({ nativeId: 'chat-1' })).toEqual({ command: ['agent', '--resume', 'chat-1'] });
  expect(cursorCli.resume({ nativeId: '--force' })).toHaveProperty('unavailable');
});

test('a reply that lost its text is named', async () => {
  const home = scratch();
  put(transcriptPath(home, 'c.jsonl'), [
    transcriptLine('user', 'go'),
    transcriptLine('assistant', { type: 'text', text: null }),
  ]);
  expect((await indexHome(home)).problems()).toMatchObject([{ line: 2, message: 'A text part has no text' }]);
});
