import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scanChats } from '../../main/harnesses/cursor/chat-scan.ts';
import { changeSettings } from '../../main/user/settings.ts';
import { blobWriter, transcriptLine, transcriptPath } from '../support/cursor.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { everythingKept, liveDatabase, proto, rawRows } from '../support/row-stores.ts';
import { put, scratch } from '../support/scratch.ts';

const TABLES = ['ItemTable', 'cursorDiskKV']
  .map((name) => `CREATE TABLE ${name} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);`)
  .join('');
const START = Date.UTC(2026, 2, 9);

const person = (bubbleId, text, more) => ({ bubbleId, type: 1, text, ...more });
const agent = (bubbleId, text, more) => ({ bubbleId, type: 2, text, ...more });
const call = (bubbleId, name, params, result, more) =>
  agent(bubbleId, '', {
    toolFormerData: {
      name,
      status: 'completed',
      params: JSON.stringify(params),
      result: JSON.stringify(result),
      ...more,
    },
  });
const headers = (bubbles) => bubbles.map(({ bubbleId, type, serverBubbleId }) => ({ bubbleId, type, serverBubbleId }));

function editor(home = scratch(), user = join(home, '.config', 'Cursor', 'User')) {
  const path = join(user, 'globalStorage', 'state.vscdb');
  const db = liveDatabase(path, TABLES);
  const set = (key, value, table = 'cursorDiskKV') => {
    const isJson = typeof value === 'object' && value !== null && !Buffer.isBuffer(value);
    db.prepare(`INSERT INTO ${table} VALUES (?, ?)`).run(key, isJson ? JSON.stringify(value) : value);
  };
  const chat = (id, bubbles, data = {}) => {
    for (const bubble of bubbles) set(`bubbleId:${id}:${bubble.bubbleId}`, bubble);
    set(`composerData:${id}`, {
      composerId: id,
      createdAt: START,
      fullConversationHeadersOnly: headers(bubbles),
      ...data,
    });
  };
  return { home, user, path, db, set, chat };
}

const named = (indexed, id) => indexed.sessions().find(({ nativeId }) => nativeId === id);
const gists = (indexed, id) => indexed.events(id && named(indexed, id)).map(gist);

test('one database mixes inline bubbles, listed rows and pages; drafts and NULL rows are no sessions', async () => {
  const { home, set, chat } = editor();
  const bubbleDataMap = JSON.stringify({
    b: { name: 'run_terminal_cmd', status: 'completed', params: { command: 'ls' } },
  });
  const conversation = [person('a', 'inline'), agent('b', 'Listing.')];
  chat('inline', [], { conversation, capabilities: [{ type: 3 }, { type: 15, data: { bubbleDataMap } }] });
  const rows = [
    person('z', 'rows', { createdAt: '2026-03-09T10:00:09Z' }),
    agent('z/s:0\n1', 'Yes.', { createdAt: '2026-03-09T10:00:01Z' }),
  ];
  chat('rows', rows, { fullConversationHeadersOnly: [{ bubbleId: 'lost' }, ...headers(rows)] });
  const paged = Array.from({ length: 300 }, (_, n) => person(`p${n}`, `prompt ${n}`));
  chat('paged', paged, { fullConversationHeadersOnly: [], headerLog: { chunkSize: 256, chunkCount: 2, count: 300 } });
  for (const [page, part] of [paged.slice(0, 256), paged.slice(256), paged].entries()) {
    set(`composerConvHeaders:paged:00000${page}`, Buffer.from(JSON.stringify(headers(part))));
  }
  chat('draft', [], { text: 'not sent' });
  set('composerData:null', null);
  const indexed = await indexHome(home);
  expect([indexed.sessions().length, indexed.problems()]).toEqual([3, []]);
  expect(gists(indexed, 'inline')).toEqual(['prompt: inline', 'reply: Listing.', 'shell ls ok']);
  expect(gists(indexed, 'rows')).toEqual(['prompt: rows', 'reply: Yes.']);
  expect(gists(indexed, 'paged')).toEqual(paged.map(({ text }) => `prompt: ${text}`));
  const session = named(indexed, 'inline');
  const raw = await indexed.engine.run('rawRecord', { id: session.id, ref: indexed.events(session)[2].records[1] });
  expect(JSON.parse(raw.text).name).toBe('run_terminal_cmd');
});

test('a chat whose list of messages is not to be found is shown by time, with a warning', async () => {
  const { home, path, chat } = editor();
  chat('c', [agent('a', 'Second.', { createdAt: 2 }), person('b', 'first', { createdAt: 1 })], {
    fullConversationHeadersOnly: [],
  });
  const indexed = await indexHome(home);
  expect(gists(indexed)).toEqual(['prompt: first', 'reply: Second.']);
  expect(indexed.problems()).toMatchObject([{ path, message: expect.stringContaining('no list of its messages') }]);
});

test('calls give their outcomes and every form of an edit', async () => {
  const { home, set, chat } = editor();
  set('composer.content.1', 'a\nb\n');
  set('composer.content.2', Buffer.from('a\nc\n'));
  const chunk = { diffString: '  a\n- b\n+ c', oldStart: 1, oldLines: 2, newStart: 1, newLines: 2 };
  const contents = { beforeContentId: 'composer.content.1', afterContentId: 'composer.content.2' };
  chat('c', [
    call('1', 'run_terminal_command_v2', { command: 'make' }, { output: 'broken', exitCodeV2: 2 }),
    call('2', 'run_terminal_cmd', { command: 'rm x' }, { rejected: true }),
    call('3', 'run_terminal_cmd', { command: 'sleep 9' }, undefined, { status: 'loading' }),
    call('4', 'read_file', { targetFile: 'x' }, undefined, {
      status: 'error',
      error: '{"modelVisibleErrorMessage":"No file"}',
    }),
    call('5', 'read_file_v2', { targetFile: 'f' }, { contents: 'b', totalLinesInFile: 3 }),
    call('6', 'edit_file_v2', { relativeWorkspacePath: 'f' }, { diff: { chunks: [chunk] }, ...contents }),
    call('7', 'delete_file', { relativeWorkspacePath: 'f' }, {}),
    agent('8', 'Done.', { toolFormerData: { additionalData: { status: 'error' } } }),
  ]);
  const edit = {
    path: 'f',
    change: 'modify',
    patch: '@@ -1,2 +1,2 @@\n a\n-b\n+c\n',
    contentBefore: 'a\nb\n',
    contentAfter: 'a\nc\n',
  };
  expect(
    (await indexHome(home)).events().map(({ text, tool }) => ({ text, ...tool, name: undefined, action: undefined })),
  ).toEqual([
    { text: 'broken', command: 'make', outcome: 'failed', exitCode: 2 },
    { text: '', command: 'rm x', outcome: 'failed' },
    { text: '', command: 'sleep 9', outcome: 'none' },
    { text: 'No file', path: 'x', outcome: 'failed' },
    { text: 'b', path: 'f', outcome: 'ok' },
    { text: '', path: 'f', outcome: 'ok', edits: [edit] },
    { text: '', path: 'f', outcome: 'ok', edits: [{ path: 'f', change: 'delete' }] },
    { text: 'Done.' },
  ]);
});

test("a fork's copied turns and tokens stay with its parent; a rewound turn's tokens count; zeros are unknown", async () => {
  const { home, set, chat } = editor();
  const spent = (inputTokens) => ({ tokenCount: { inputTokens, outputTokens: inputTokens / 10 } });
  const shared = [
    person('a', 'one', { modelInfo: { modelName: 'gpt-5' } }),
    agent('b', 'A'),
    agent('c', '', spent(100)),
  ];
  chat('parent', shared, { modelConfig: { modelName: 'shown-in-the-picker' } });
  set('bubbleId:parent:old', agent('old', 'Undone.', spent(20)));
  chat('fork', [...shared, person('d', 'two', { modelInfo: { modelName: 'default' } }), agent('e', 'B', spent(50))], {
    createdAt: START + 1,
  });
  chat('new', [person('f', 'three'), agent('g', 'C', spent(0))]);
  const indexed = await indexHome(home);
  const tokens = (input) => ({ input, output: input / 10, cacheRead: null, cacheWrite: null });
  expect(named(indexed, 'parent')).toMatchObject({ usage: tokens(120), models: ['gpt-5'] });
  expect(named(indexed, 'fork')).toMatchObject({
    usage: tokens(50),
    parentId: named(indexed, 'parent').id,
    relation: 'fork',
  });
  expect(named(indexed, 'new').usage).toBeNull();
  expect(gists(indexed, 'parent')).toEqual(['prompt: one', 'reply: A', 'notice: Undone. (abandoned)']);
  expect(gists(indexed, 'fork')).toEqual([
    'prompt: one (inherited)',
    'reply: A (inherited)',
    'prompt: two',
    'reply: B',
  ]);
});

test('a summary that is stated three times is one compaction, and a cached one is none', async () => {
  const { home, chat } = editor();
  const summary = {
    summary: 'So far',
    truncationLastBubbleIdInclusive: 'server-b',
    clientShouldStartSendingFromInclusiveBubbleId: 'c',
  };
  const cachedConversationSummary = { summary: 'Ahead of need', truncationLastBubbleIdInclusive: 'c' };
  const bubbles = [
    person('a', 'one'),
    agent('b', 'A', { serverBubbleId: 'server-b' }),
    person('c', 'two', { conversationSummary: summary }),
    agent('d', 'B', { conversationSummary: JSON.stringify(summary), cachedConversationSummary }),
  ];
  chat('c', bubbles, { latestConversationSummary: { summary, lastBubbleId: 'd' } });
  const events = (await indexHome(home)).events();
  expect(events.map(gist)).toEqual(['prompt: one', 'reply: A', 'compaction: So far', 'prompt: two', 'reply: B']);
  expect(events[2].copies).toBe(3);
});

test('a marker takes its summary and tail from the state, here in hex, and may have none', async () => {
  const { home, set, chat } = editor();
  const { blob, asked, said, summary } = blobWriter((id, bytes) => set(`agentKv:blob:${id}`, bytes.toString('hex')));
  const marker = (id) => agent(id, '', { capabilityType: 22 });
  const root = { 1: [summary('Latest'), said('B')], 13: blob({ 1: asked('two'), 2: 'Latest', 3: 1 }) };
  const bubbles = [person('a', 'one'), marker('m1'), person('b', 'two'), agent('c', 'B'), marker('m2')];
  chat('c', bubbles, { conversationState: proto(root).toString('hex') });
  const indexed = await indexHome(home);
  const events = indexed.events();
  expect(events.map(gist)).toEqual(['prompt: one', 'compaction: ', 'prompt: two', 'reply: B', 'compaction: Latest']);
  expect([events[1].compaction, events[4].compaction]).toMatchObject([
    { summary: 'unstored' },
    { summary: 'readable', kept: { eventKeys: [events[3].key] } },
  ]);
  expect(indexed.problems()).toEqual([]);
});

test('the folder comes from the chat, the table of headers, the global list or a workspace', async () => {
  const { home, user, db, set, chat } = editor();
  const at = (uri) => ({ workspaceIdentifier: { uri } });
  for (const id of ['table', 'list', 'workspace', 'none']) chat(id, [person(id, 'go')]);
  chat('own', [person('own', 'go')], at({ scheme: 'vscode-remote', fsPath: '\\srv\\app', path: '/srv/app' }));
  db.exec('CREATE TABLE composerHeaders (composerId TEXT PRIMARY KEY, lastUpdatedAt INTEGER, value TEXT)');
  db.prepare("INSERT INTO composerHeaders VALUES ('table', 1, ?)").run(JSON.stringify(at({ fsPath: '/table' })));
  set('composer.composerHeaders', { allComposers: [{ composerId: 'list', ...at({ path: '/list' }) }] }, 'ItemTable');
  put(join(user, 'workspaceStorage', 'w', 'workspace.json'), '{"folder":"file:///d%3A/my%20app"}');
  liveDatabase(join(user, 'workspaceStorage', 'w', 'state.vscdb'), TABLES)
    .prepare("INSERT INTO ItemTable VALUES ('composer.composerData', ?)")
    .run('{"selectedComposerIds":["workspace","own"]}');
  const folders = (await indexHome(home)).sessions().map(({ nativeId, cwd }) => [nativeId, cwd]);
  expect(Object.fromEntries(folders)).toEqual({
    own: '/srv/app',
    table: '/table',
    list: '/list',
    workspace: 'd:\\my app',
    none: null,
  });
});

test("an archived chat keeps its folder when the workspace's files are deleted", async () => {
  const { home, user, chat } = editor();
  chat('c', [person('a', 'go')]);
  const description = put(join(user, 'workspaceStorage', 'w', 'workspace.json'), '{"folder":"file:///srv/app"}');
  liveDatabase(join(user, 'workspaceStorage', 'w', 'state.vscdb'), TABLES)
    .prepare("INSERT INTO ItemTable VALUES ('composer.composerData', ?)")
    .run('{"selectedComposerIds":["c"]}');
  const { archive, sessions } = await indexHome(home);
  await archive();
  rmSync(description);
  await archive();
  expect(sessions()).toMatchObject([{ cwd: '/srv/app', sourceGone: false }]);
});

test('a transcript yields to its chat, and serves under the same id once the chat is deleted', async () => {
  const { home, db, chat } = editor();
  chat('c', [person('a', 'go'), agent('b', '', { thinking: { text: 'Hm.' } }), agent('c', 'Done.')]);
  put(transcriptPath(home, 'c/c.jsonl'), [
    transcriptLine('user', '<user_query>go</user_query>'),
    transcriptLine('assistant', 'Done.'),
  ]);
  const indexed = await indexHome(home);
  const [{ id }] = indexed.sessions();
  expect(indexed.events().map((event) => `${gist(event)} ${event.copies}`)).toEqual([
    'prompt: go 2',
    'reasoning: Hm. 1',
    'reply: Done. 2',
  ]);
  db.exec('DELETE FROM cursorDiskKV');
  await indexed.refresh();
  expect(indexed.sessions()).toMatchObject([{ id, harness: 'cursor' }]);
  expect(gists(indexed)).toEqual(['prompt: go', 'reply: Done.']);
});

test('sign-in tokens and encryption keys reach neither the index nor a raw record', async () => {
  const { home, set, chat } = editor();
  set('cursorAuth/accessToken', 'SECRET-token', 'ItemTable');
  set('cursorAuth/refreshToken', 'SECRET-in-the-other-table');
  const bubbles = [
    person('a', 'Rename "encryptionKey" in the config'),
    call('b', 'codebase_search', { query: 'q', repositoryInfo: { pathEncryptionKey: 'SECRET-nested' } }, {}),
    call('c', 'edit_file_v2', { relativeWorkspacePath: 'f' }, { afterContentId: 'cursorAuth/refreshToken' }),
  ];
  chat('c', bubbles, { blobEncryptionKey: 'SECRET-blob', speculativeSummarizationEncryptionKey: 'SECRET-summary' });
  set('composerData:torn', '{"blobEncryptionKey":"SECRET-torn","name":"Half a ti');
  const indexed = await indexHome(home);
  const kept = await everythingKept(indexed);
  expect(kept.match(/SECRET[\w-]*/g)).toBeNull();
  expect(kept).toContain('Half a ti');
  expect(gists(indexed)[0]).toBe('prompt: Rename "encryptionKey" in the config');
  expect(indexed.problems().map(({ message }) => message)).toEqual(['composerData:torn: Not valid JSON']);
});

test('image bytes are base64 in the raw record, and a simulated message is no prompt', async () => {
  const { home, chat } = editor();
  const png = Buffer.from('89504e470d0a1a0a', 'hex');
  chat('c', [
    person('a', 'see', { images: [{ data: { ...png } }] }),
    person('b', 'Build the plan.', { isSimulatedMsg: true }),
  ]);
  const indexed = await indexHome(home);
  expect((await rawRows(indexed))['bubbleId:c:a'].images).toEqual([{ data: png.toString('base64') }]);
  expect(indexed.events()).toMatchObject([
    { kind: 'prompt', images: [{ mediaType: 'image/png' }] },
    { kind: 'context' },
  ]);
});

test("a chat's stamp changes with each kind of write to it, and with no other", () => {
  const { path, db, set, chat } = editor();
  for (let n = 0; n < 20; n++) chat(`c${n}`, [person('a', 'go'), agent('b', 'Str')], { lastUpdatedAt: START + n });
  let scan = scanChats(path, undefined);
  const changedBy = (write) => {
    const before = new Map(scan.chats.map(({ id, stamp }) => [id, stamp]));
    write();
    scan = scanChats(path, scan);
    expect(scan).toEqual(scanChats(path, undefined));
    return scan.chats.filter(({ id, stamp }) => before.get(id) !== stamp).map(({ id }) => id);
  };
  const update = (key, from, to) =>
    db.prepare('UPDATE cursorDiskKV SET value = replace(value, ?, ?) WHERE key = ?').run(from, to, key);
  expect(changedBy(() => set('inlineDiff:x', 'other data'))).toEqual([]);
  expect(changedBy(() => set('bubbleId:c1:b', agent('b', 'Sam')))).toEqual(['c1']);
  expect(changedBy(() => update('composerData:c2', '{', '{"name":"Renamed",'))).toEqual(['c2']);
  expect(changedBy(() => update('bubbleId:c19:b', 'Str', 'Streaming'))).toEqual(['c19']);
  expect(changedBy(() => update('composerData:c19', `${START + 19}`, `${START + 99}`))).toEqual(['c19']);
  expect(changedBy(() => chat('new', [person('a', 'go')]))).toEqual(['new']);
});

test('a scan does not look into a chat that shows no sign of change', () => {
  const { path, chat } = editor();
  for (let n = 0; n < 20; n++) chat(`c${n}`, [person('a', 'go')], { lastUpdatedAt: START + n });
  const first = scanChats(path, undefined);
  const marked = { ...first, chats: first.chats.map((known) => ({ ...known, stamp: 'not looked into' })) };
  const lookedInto = scanChats(path, marked).chats.filter(({ stamp }) => stamp !== 'not looked into');
  expect(lookedInto.map(({ id }) => id)).toEqual(['c12', 'c13', 'c14', 'c15', 'c16', 'c17', 'c18', 'c19']);
});

test("chats are found on each system, under --user-data-dir and in a stray file, but not in VS Code's", async () => {
  const [home, moved, stray, code, dataDir] = Array.from({ length: 5 }, scratch);
  const users = {
    mac: join(home, 'Library/Application Support/Cursor/User'),
    windows: join(home, 'AppData/Roaming/Cursor/User'),
    moved: join(moved, 'User'),
    stray,
  };
  for (const [id, user] of Object.entries(users)) editor(home, user).chat(id, [person(id, 'go')]);
  liveDatabase(join(code, 'globalStorage', 'state.vscdb'), 'CREATE TABLE ItemTable (key, value)');
  changeSettings(dataDir, () => ({ addedPaths: [moved, code, join(stray, 'globalStorage', 'state.vscdb')] }));
  const indexed = await indexHome(home, { dataDir });
  expect(
    indexed
      .sessions()
      .map(({ nativeId }) => nativeId)
      .sort(),
  ).toEqual(['mac', 'moved', 'stray', 'windows']);
  expect(indexed.problems()).toEqual([]);
});

test("a prompt's context gives the branch, and its rules once", async () => {
  const { home, set, chat } = editor();
  chat('c', [person('a', 'one'), person('b', 'two')]);
  const context = { gitStatusRaw: 'On branch fix/zoom\n', cursorRules: [{ name: 'style.mdc', body: 'Never push.' }] };
  for (const bubble of ['a', 'b']) set(`messageRequestContext:c:${bubble}`, context);
  const indexed = await indexHome(home);
  expect(indexed.sessions()[0].branch).toBe('fix/zoom');
  expect(indexed.events()).toMatchObject([
    { label: 'style.mdc', anchor: true, text: 'Never push.' },
    { text: 'one' },
    { text: 'two' },
  ]);
});

test("a chat that has only the agent's state is read from that", async () => {
  const { home, set, chat } = editor();
  const { turn } = blobWriter((id, bytes) => set(`agentKv:blob:${id}`, bytes));
  chat('c', [], { conversationState: `~${proto({ 8: turn('go', 'Done.') }).toString('base64')}` });
  chat('left', [], { conversationState: `~${proto({ 10: 1 }).toString('base64')}` });
  const indexed = await indexHome(home);
  expect([indexed.sessions().length, gists(indexed), indexed.problems()]).toEqual([
    1,
    ['prompt: go', 'reply: Done.'],
    [],
  ]);
});
