import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changeSettings } from '../../main/user/settings.ts';
import { gist, SAMPLE_ID as ID, indexHome } from '../support/indexed.ts';
import { everythingKept, liveDatabase, proto, rawRows } from '../support/row-stores.ts';
import { put, scratch } from '../support/scratch.ts';

const OTHER = '00000000-1111-4222-a333-444444444444';
const TABLES = `
  CREATE TABLE trajectory_meta (trajectory_id text PRIMARY KEY, cascade_id text);
  CREATE TABLE steps (idx integer PRIMARY KEY, step_type integer, status integer, metadata blob, step_payload blob);
  CREATE TABLE gen_metadata (idx integer PRIMARY KEY, data blob);
  CREATE TABLE trajectory_metadata_blob (id text PRIMARY KEY, data blob)`;

const rootOf = (home, name = 'antigravity-cli') => join(home, '.gemini', name);
const mirrorPath = (root, name = 'transcript.jsonl', id = ID) =>
  join(root, 'brain', id, '.system_generated', 'logs', name);
const line = (step_index, type, content, more) => ({
  step_index,
  source: 'MODEL',
  type,
  status: 'DONE',
  content,
  ...more,
});
const asked = (index, text, more) => line(index, 'USER_INPUT', `<USER_REQUEST>\n${text}\n</USER_REQUEST>`, more);
const callOf = (id, name, args) => ({ 1: id, 2: name, 3: JSON.stringify(args) });
const gists = (indexed, session) => indexed.events(session).map(gist);

function conversation({ home = scratch(), id = ID, trajectory = {} } = {}) {
  const path = join(rootOf(home), 'conversations', `${id}.db`);
  const db = liveDatabase(path, TABLES);
  db.prepare("INSERT INTO trajectory_meta VALUES ('t', ?)").run(id);
  db.prepare("INSERT INTO trajectory_metadata_blob VALUES ('main', ?)").run(proto(trajectory));
  let next = 0;
  const step = (type, body, { metadata = {}, status = 3, index = next++ } = {}) => {
    const payload = Buffer.isBuffer(body) ? body : proto({ 1: type, 4: status, 5: metadata, ...body });
    db.prepare('REPLACE INTO steps VALUES (?, ?, ?, ?, ?)').run(index, type, status, proto(metadata), payload);
  };
  const generation = (index, request) =>
    db.prepare('INSERT INTO gen_metadata VALUES (?, ?)').run(index, proto({ 1: request, 2: index }));
  return { home, root: rootOf(home), path, step, generation, prompt: (text) => step(14, { 19: { 2: text } }) };
}

test('usage counts once however often it is stored; a title checkpoint is paid for and is no compaction', async () => {
  const { home, root, step, prompt, generation } = conversation();
  const usage = { 2: 200, 3: 50, 5: 800, 9: 30, 10: 20 };
  prompt('go');
  step(15, { 20: { 1: 'Done.', 8: 'Done.' } }, { metadata: { 9: usage } });
  step(
    23,
    { 30: { 4: 'Going', 5: 'Not a real summary', 9: 1 } },
    { metadata: { 9: { 2: 40, 3: 4 }, 28: { 2: { 2: 40, 3: 4 } } } },
  );
  generation(1, { 4: usage, 17: { 2: usage }, 19: 'gemini-pro-default' });
  put(mirrorPath(root), [
    asked(0, 'go'),
    line(1, 'PLANNER_RESPONSE', 'Done.', { input_tokens: 200, output_tokens: 50 }),
  ]);
  const indexed = await indexHome(home);
  expect(indexed.sessions()).toMatchObject([
    {
      title: 'Going',
      cwd: null,
      models: ['gemini-pro-default'],
      usage: { input: 240, output: 54, cacheRead: 800, cacheWrite: null },
    },
  ]);
  expect(indexed.events().map((event) => `${gist(event)} ${event.copies}`)).toEqual(['prompt: go 2', 'reply: Done. 3']);
});

test('results join by id in any order, in both generations, and a row that is updated is read again', async () => {
  const { home, step } = conversation();
  const calls = ['old', 'new', 'quotes', 'refused', 'slow', 'never'].map((name) =>
    callOf(name, 'run_command', { CommandLine: name }),
  );
  const answer = (call, type, body, more) => step(type, body, { metadata: { 4: calls[call] }, ...more });
  step(15, { 20: { 7: calls } });
  answer(1, 132, { 140: { 2: { 1: '\nThe command exited with code 7.\nOutput:\nbad' } } });
  answer(0, 21, { 28: { 6: 2, 21: { 1: 'worse' } } });
  answer(2, 21, { 28: { 21: { 1: 'The command exited with code 9.' } } });
  answer(3, 21, { 28: { 14: 1 } });
  answer(4, 132, {}, { status: 2 });
  const indexed = await indexHome(home);
  const results = () => indexed.events().map(({ text, tool }) => [tool.command, tool.outcome, tool.exitCode, text]);
  expect(results()).toEqual([
    ['old', 'failed', 2, 'worse'],
    ['new', 'failed', 7, 'bad'],
    ['quotes', 'ok', undefined, 'The command exited with code 9.'],
    ['refused', 'failed', undefined, ''],
    ['slow', 'none', undefined, ''],
    ['never', 'none', undefined, ''],
  ]);
  answer(4, 132, { 31: { 1: 'Timed out' } }, { status: 7, index: 5 });
  await indexed.refresh();
  expect(results()[4]).toEqual(['slow', 'failed', undefined, 'Timed out']);
});

test('a compaction keeps the prompts that it quotes, and /compact is no prompt', async () => {
  const { home, step, prompt, generation } = conversation();
  prompt('/tmp is full');
  step(15, { 20: { 1: 'A' } });
  prompt('/compact');
  step(23, { 30: { 5: 'So far', 6: 'The code', 19: '/tmp is full' } });
  step(15, { 20: { 1: 'B' } });
  generation(1, { 9: { 10: { 1: 9000 } } });
  generation(4, { 9: { 1: 3, 10: { 1: 700 } } });
  const events = (await indexHome(home)).events();
  expect(events.map(gist)).toEqual([
    'prompt: /tmp is full',
    'reply: A',
    'notice: /compact',
    'compaction: So far\n\nThe code',
    'reply: B',
  ]);
  expect(events[3].compaction).toEqual({
    trigger: 'manual',
    tokensBefore: 9000,
    tokensAfter: 700,
    summary: 'readable',
    kept: { texts: ['/tmp is full'] },
  });
});

test('an unknown step is counted and kept whole; a damaged one is named, and the mirror speaks for it', async () => {
  const { home, root, path, step, prompt } = conversation();
  prompt('go');
  step(200, { 250: { 1: 'from a later release', 2: { fixed64: '0000000000000840' } } });
  step(15, Buffer.from([10, 99]));
  put(mirrorPath(root), [line(2, 'PLANNER_RESPONSE', 'Done.')]);
  const indexed = await indexHome(home);
  expect(gists(indexed)).toEqual(['prompt: go', 'reply: Done.']);
  expect(indexed.report().unknown).toEqual([['step type 200', 1]]);
  expect(indexed.problems()).toMatchObject([{ path, message: 'steps/2: Not a valid protobuf message' }]);
  expect((await rawRows(indexed))['steps/1'].step_payload[250]).toEqual({
    1: 'from a later release',
    2: { fixed64: '0000000000000840' },
  });
});

test('more steps than one read takes are all there', async () => {
  const { home, prompt } = conversation();
  const texts = Array.from({ length: 401 }, (_, n) => `prompt ${n}`);
  texts.forEach(prompt);
  expect((await indexHome(home)).events().map(({ text }) => text)).toEqual(texts);
});

test('a mirror alone: lines out of order, values encoded twice, text that was cut, and a lost result', async () => {
  const home = scratch();
  const tool_calls = [
    { name: 'view_file', args: { AbsolutePath: '"/w/lost"' } },
    { name: 'run_command', args: { CommandLine: '"false"' } },
    { name: 'write_to_file', args: { TargetFile: '"/w/a"', CodeContent: '"start\n<truncated 900 bytes>' } },
  ];
  put(mirrorPath(rootOf(home, 'antigravity-ide')), [
    asked(0, 'go'),
    line(5, 'CODE_ACTION', 'Created.'),
    line(
      4,
      'RUN_COMMAND',
      'Created At: 2026-03-09T10:00:00Z\nCompleted At: 2026-03-09T10:00:02Z\n\n\t\tThe command failed with exit code: 1\n',
    ),
    line(2, 'PLANNER_RESPONSE', undefined, { tool_calls }),
    line(6, 'CHECKPOINT', '{{ CHECKPOINT 0 }}\nThe earlier parts were truncated.\n# USER Objective:\nGoing\n'),
    line(7, 'CHECKPOINT', '# Resuming from a compaction\n\n# User Requests\n1. go\n\n<summary>\nSo far\n</summary>'),
  ]);
  const indexed = await indexHome(home);
  const events = indexed.events();
  expect(events.map(gist)).toEqual([
    'prompt: go',
    'read /w/lost none',
    'shell false failed',
    'edit /w/a ok',
    'compaction: So far',
  ]);
  expect([events[2].tool.durationMs, events[3].tool.edits, events[4].compaction.kept]).toEqual([
    2000,
    undefined,
    { texts: ['1. go'] },
  ]);
  expect(indexed.sessions()).toMatchObject([{ nativeId: ID, title: 'Going', usage: null }]);
});

test('the full mirror is preferred, and its values are not decoded again', async () => {
  const home = scratch();
  const ran = (CommandLine) =>
    line(1, 'PLANNER_RESPONSE', '', { tool_calls: [{ name: 'run_command', args: { CommandLine } }] });
  put(mirrorPath(rootOf(home)), [
    asked(0, 'a lo<truncated 9 bytes>'),
    ran('"false"'),
    line(2, 'PLANNER_RESPONSE', 'Ahead.'),
  ]);
  put(mirrorPath(rootOf(home), 'transcript_full.jsonl'), [asked(0, 'a long prompt'), ran('false')]);
  expect(gists(await indexHome(home))).toEqual(['prompt: a long prompt', 'shell false none', 'reply: Ahead.']);
});

test('steps of a mirror that a later prompt writes over are kept, as abandoned', async () => {
  const home = scratch();
  const turn = (index, text, created_at) => [
    asked(index, text, { created_at }),
    line(index + 1, 'PLANNER_RESPONSE', text, { created_at }),
  ];
  put(mirrorPath(rootOf(home)), [
    ...turn(0, 'one', '2026-03-01'),
    ...turn(2, 'two', '2026-03-02'),
    ...turn(2, 'three', '2026-03-03'),
  ]);
  expect(gists(await indexHome(home))).toEqual([
    'prompt: one',
    'reply: one',
    'prompt: two (abandoned)',
    'reply: two (abandoned)',
    'prompt: three',
    'reply: three',
  ]);
});

test('an encrypted conversation shows its plans, or is named as unreadable', async () => {
  const home = scratch();
  const root = rootOf(home, 'antigravity');
  const [, path] = [ID, OTHER].map((id) => put(join(root, 'conversations', `${id}.pb`), Buffer.alloc(64, 201)));
  put(join(root, 'brain', ID, 'task.md'), '- [ ] Clamp the zoom');
  const indexed = await indexHome(home);
  expect(indexed.events()).toMatchObject([{ kind: 'notice', label: 'Unreadable' }, { text: '- [ ] Clamp the zoom' }]);
  expect(indexed.problems()).toMatchObject([{ path, message: expect.stringContaining('encrypted') }]);
});

test('the summaries cache and the history give what a conversation lacks, and no credential is kept', async () => {
  const { home, root, prompt } = conversation();
  prompt('go');
  conversation({ home, id: OTHER, trajectory: { 5: ID } }).prompt('Look around.');
  liveDatabase(
    join(root, 'conversation_summaries.db'),
    'CREATE TABLE conversation_summaries (conversation_id, title, workspace_uris)',
  )
    .prepare('INSERT INTO conversation_summaries VALUES (?, ?, ?)')
    .run(ID, 'Cached title', '["file:///work/my%20app"]');
  put(join(root, 'history.jsonl'), [{ display: 'Look around.', workspace: '/work/other', conversationId: OTHER }]);
  for (const folder of [root, join(home, '.gemini')])
    put(join(folder, 'oauth_creds.json'), '{"access_token":"SECRET"}');
  const indexed = await indexHome(home);
  const [parent, child] = [ID, OTHER].map((id) => indexed.sessions().find(({ nativeId }) => nativeId === id));
  expect(parent).toMatchObject({ title: 'Cached title', cwd: '/work/my app' });
  expect(child).toMatchObject({ cwd: '/work/other', parentId: parent.id, relation: 'subagent' });
  expect(await everythingKept(indexed)).not.toContain('SECRET');
});

test('a stray database or mirror is recognised', async () => {
  const { path, prompt } = conversation();
  prompt('from a database');
  const dataDir = scratch();
  changeSettings(dataDir, () => ({
    addedPaths: [path, put(join(scratch(), 'sent.jsonl'), [asked(0, 'from a mirror')])],
  }));
  const sessions = (await indexHome(scratch(), { dataDir })).sessions();
  expect(sessions.map(({ harness, nativeId, title }) => `${harness} ${title} ${nativeId}`).sort()).toEqual([
    `antigravity from a database ${ID}`,
    'antigravity from a mirror null',
  ]);
});

test('a token count that is no number is named, and does not pass for zero in silence', async () => {
  const home = scratch();
  put(mirrorPath(rootOf(home)), [
    asked(0, 'go'),
    line(1, 'PLANNER_RESPONSE', 'Done.', { input_tokens: null, output_tokens: 5 }),
  ]);
  expect((await indexHome(home)).problems()).toMatchObject([
    { line: 2, message: 'Its input_tokens is no number, so the totals lack it' },
  ]);
});

test("the user's rules in the system prompt are an anchor", async () => {
  const { home, prompt, generation } = conversation();
  prompt('go');
  generation(1, { 1: '<identity>An agent.</identity>\n<user_rules>\nNever push.\n</user_rules>' });
  expect((await indexHome(home)).events()).toMatchObject([
    { kind: 'context', anchor: true, text: 'Never push.' },
    { text: 'go' },
  ]);
});
