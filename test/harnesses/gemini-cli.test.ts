import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { geminiCli } from '../../main/harnesses/gemini-cli/index.ts';
import { ACKNOWLEDGEMENT } from '../../main/harnesses/gemini-cli/parts.ts';
import { hashOfProject } from '../../main/harnesses/gemini-cli/project-hash.ts';
import { describeCall, describeResult } from '../../main/harnesses/gemini-cli/tools.ts';
import { qwenCode } from '../../main/harnesses/qwen-code/index.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const HASH = hashOfProject('/work/atlas');
const HEADER = { sessionId: 'abcd1234-0000', projectHash: HASH, startTime: '2026-03-09T10:00:00Z' };
const NAME = 'session-2026-03-09T10-00-abcd1234';
const TOKENS = { input: 1000, output: 40, cached: 800, thoughts: 10, tool: 0, total: 1050 };

const user = (id, text) => ({ id, type: 'user', content: [{ text }] });
const said = (id, content) => ({ id, type: 'gemini', content });
const reply = (id, content, fields) => ({ ...said(id, content), tokens: TOKENS, model: 'gemini-2.5-pro', ...fields });
const response = (id, output) => ({ functionResponse: { id, response: { output } } });
const chatPath = (home, name, project = 'atlas') => join(home, '.gemini', 'tmp', project, 'chats', name);
const INTRO = user('intro', '<session_context>\nToday is Monday.\n</session_context>');
const TURNS = [user('u1', 'continue'), reply('g1', 'One'), user('u2', 'continue'), reply('g2', 'Two')];
const NEW_CONTEXT = [
  user('s', 'Notes <state_snapshot>Goal</state_snapshot>'),
  said('ack', ACKNOWLEDGEMENT),
  user('u2b', 'continue'),
  said('g2b', [{ text: 'Two' }]),
];
const COMPRESS_NOTICE = { id: 'i', type: 'info', content: '' };

/** Indexes after every line, as when a live session is followed. */
async function follow(lines) {
  const home = scratch();
  const path = put(chatPath(home, `${NAME}.jsonl`), [HEADER]);
  const indexed = await indexHome(home);
  for (const line of lines) {
    appendFileSync(path, `${JSON.stringify(line)}\n`);
    await indexed.refresh();
  }
  expect(indexed.problems()).toEqual([]);
  return indexed;
}

test.each([
  [
    'patches',
    [{ $set: { sessionId: HEADER.sessionId } }, ...NEW_CONTEXT, { $patch: { removeIds: ['u1', 'g1', 'u2', 'g2'] } }],
  ],
  ['one restated list', [{ $set: { messages: NEW_CONTEXT } }]],
])(
  'a compression written as %s keeps the last turn, though an earlier one has the same words',
  async (_form, lines) => {
    const resumed = [HEADER, { $set: { messages: [] } }, { $set: { messages: NEW_CONTEXT } }];
    const indexed = await follow([...TURNS, ...lines, COMPRESS_NOTICE, ...resumed, user('u3', 'Go on')]);
    const events = indexed.events();
    expect(events.map((event) => [gist(event), event.copies])).toEqual([
      ['prompt: continue', 1],
      ['reply: One', 1],
      ['prompt: continue', 3],
      ['reply: Two', 3],
      ['compaction: Notes <state_snapshot>Goal</state_snapshot>', 2],
      ['prompt: Go on', 1],
    ]);
    expect(events[4].compaction).toMatchObject({
      trigger: 'manual',
      summary: 'readable',
      kept: { eventKeys: ['u2', 'g2'] },
    });
    expect(indexed.sessions()[0]).toMatchObject({
      prompts: 3,
      compactions: 1,
      usage: { input: 400, output: 100, cacheRead: 1600, cacheWrite: null },
    });
  },
);

test('an empty notice is a compression only in releases that store no snapshot', async () => {
  const last = async (lines) => (await follow([...lines, ...TURNS, COMPRESS_NOTICE])).events().at(-1);
  expect(await last([])).toMatchObject({ kind: 'compaction', compaction: { summary: 'unstored' } });
  expect(await last([INTRO])).toMatchObject({ kind: 'notice' });
});

test('a history that is restated under new ids adds no events, and a rewind finds it by them', async () => {
  const renamed = TURNS.map(({ id, type, content }) => ({ id: `${id}b`, type, content }));
  const indexed = await follow([...TURNS, { $set: { messages: renamed } }, { $rewindTo: 'u2b' }, user('u3', 'Other')]);
  expect(indexed.events().map(gist)).toEqual([
    'prompt: continue',
    'reply: One',
    'prompt: continue (abandoned)',
    'reply: Two (abandoned)',
    'prompt: Other',
  ]);
});

test('what the person typed stands apart from hooks, mentioned files and instructions', async () => {
  const rules = '--- Context from: GEMINI.md ---\nUse tabs.\n--- End of Context from: GEMINI.md ---';
  const content = [
    { text: 'Read @a.ts' },
    { text: 'Content of a.ts' },
    { text: '<hook_context>On &lt;main&gt;</hook_context>' },
  ];
  const indexed = await follow([
    user('intro', `<session_context>\nHello\n${rules}\n</session_context>`),
    { id: 'u', type: 'user', content, displayContent: 'Read @a.ts' },
  ]);
  expect(indexed.events().map((event) => [gist(event), event.anchor])).toEqual([
    ['context: Hello', undefined],
    ['context: Use tabs.', true],
    ['prompt: Read @a.ts', undefined],
    ['context: On <main>', undefined],
    ['context: Content of a.ts', undefined],
  ]);
});

test.each([
  [
    '<untrusted_context>\nOutput: boom\nExit Code: 2\nProcess Group PGID: 7\n</untrusted_context>',
    ['failed', 2, 'boom'],
  ],
  [
    'Output: Exit Code: 1\nExit Code: 3\nall good\nProcess Group PGID: 7',
    ['ok', undefined, 'Exit Code: 1\nExit Code: 3\nall good'],
  ],
  ['Command: make\nDirectory: (root)\nOutput: (empty)\nError: (none)\nExit Code: 0\nSignal: 0', ['ok', 0, '']],
  ['Output: half\nExit Code: (none)\nSignal: 15', ['failed', undefined, 'half\nSignal: 15']],
])('the outcome of a command is in its text: %j', (output, expected) => {
  const call = describeCall('run_shell_command', { command: 'make' });
  const content = [response('other', 'Exit Code: 9'), response('own', output)];
  const { outcome, exitCode, text } = describeResult(call, { content, callId: 'own', status: 'success' });
  expect([outcome, exitCode, text]).toEqual(expected);
});

test('a session keeps its id through an upgrade that leaves it in three files', async () => {
  const home = scratch();
  const call = {
    id: 'c',
    name: 'read_file',
    args: { file_path: '/work/atlas/src/a.ts' },
    status: 'success',
    result: [response('c', 'text')],
  };
  const messages = [user('u1', 'Old'), reply('g1', 'One', { toolCalls: [call] })];
  put(chatPath(home, `${NAME}.json`, HASH), JSON.stringify({ ...HEADER, messages }));
  const indexed = await indexHome(home);
  const [before] = indexed.sessions();
  expect(before.cwd).toBe('/work/atlas');

  put(chatPath(home, `${NAME}.json`), JSON.stringify({ ...HEADER, messages }));
  put(chatPath(home, `${NAME}.jsonl`), [HEADER, ...messages, user('u2', 'New')]);
  put(chatPath(home, `${NAME}.jsonl.unreadable-1`), 'damaged');
  put(chatPath(home, 'session-2026-03-09T10-00-1-abcd1234.jsonl'), [
    { ...HEADER, sessionId: 'abcd1234-9999' },
    user('x', 'Namesake'),
  ]);
  await indexed.refresh();
  const sessions = indexed.sessions();
  const after = sessions.find(({ id }) => id === before.id);
  expect([sessions.length, indexed.problems(), after.usage]).toEqual([2, [], before.usage]);
  expect(indexed.events(after).map((event) => [gist(event), event.copies])).toEqual([
    ['prompt: Old', 3],
    ['reply: One', 3],
    ['read /work/atlas/src/a.ts ok', 3],
    ['prompt: New', 1],
  ]);
});

test('a file of unknown records is a warning, and GEMINI_CLI_HOME replaces the home', async () => {
  const elsewhere = scratch();
  const path = put(chatPath(elsewhere, `${NAME}.jsonl`), [HEADER, { $wrapped: user('u', 'Hi') }]);
  const indexed = await indexHome(scratch(), { storeEnv: { GEMINI_CLI_HOME: elsewhere } });
  expect(indexed.problems().map((problem) => problem.path)).toEqual([path]);
});

test("a copy of early Qwen Code's store is Qwen's alone, as a folder and as a stray file", () => {
  const copy = scratch();
  const head = JSON.stringify({ ...HEADER, messages: [user('u', 'Hi'), { ...said('q', 'Hello'), type: 'qwen' }] });
  const path = put(join(copy, 'tmp', HASH, 'chats', `${NAME}.json`), head);
  const found = (harness) => [
    harness.discover(copy, new Scanner()).length,
    harness.adopt(path, head, new Scanner()).length,
  ];
  expect([found(geminiCli), found(qwenCode)]).toEqual([
    [0, 0],
    [1, 1],
  ]);
});
