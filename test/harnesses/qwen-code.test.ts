import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const USAGE = {
  promptTokenCount: 1000,
  cachedContentTokenCount: 800,
  candidatesTokenCount: 50,
  thoughtsTokenCount: 20,
  totalTokenCount: 1050,
};
const COUNTS = {
  input_token_count: 1000,
  cached_content_token_count: 800,
  output_token_count: 50,
  total_token_count: 1050,
};

const user = (text, fields) => ({ type: 'user', message: { role: 'user', parts: [{ text }] }, ...fields });
const assistant = (part, usageMetadata) => ({
  type: 'assistant',
  message: { role: 'model', parts: [part] },
  usageMetadata,
});
const system = (subtype, systemPayload, fields) => ({ type: 'system', subtype, systemPayload, ...fields });
const telemetry = (fields) =>
  system('ui_telemetry', {
    uiEvent: { 'event.name': 'qwen-code.api_response', ...COUNTS, prompt_id: 'a########0', ...fields },
  });
const result = (id, response) => ({
  type: 'tool_result',
  message: { role: 'user', parts: [{ functionResponse: { id, response } }] },
});

/** Each record's uuid is the session's id and its position. */
function chain(id, records, fields = {}) {
  return records.map((record, at) => ({
    uuid: `${id}${at}`,
    parentUuid: at ? `${id}${at - 1}` : null,
    sessionId: id,
    cwd: '/work/atlas',
    ...fields,
    ...record,
  }));
}

async function read(files) {
  const home = scratch();
  for (const [name, content] of Object.entries(files))
    put(join(home, '.qwen', 'projects', '-work-atlas', name), content);
  const indexed = await indexHome(home);
  expect(indexed.problems()).toEqual([]);
  return indexed;
}

test.each([
  ['an event and its record', [telemetry(), assistant({ text: 'A' }, USAGE)], [200, 50]],
  [
    'two requests with the same counts',
    [telemetry(), assistant({ text: 'A' }, USAGE), telemetry(), assistant({ text: 'B' }, USAGE)],
    [400, 100],
  ],
  [
    'a side request in between',
    [
      telemetry(),
      telemetry({ prompt_id: 'compress-1', input_token_count: 900, total_token_count: 950 }),
      assistant({ text: 'A' }, USAGE),
    ],
    [300, 100],
  ],
  [
    'no telemetry, and thoughts apart from the output',
    [assistant({ text: 'A' }, { ...USAGE, totalTokenCount: 1070 })],
    [200, 70],
  ],
])('tokens: %s', async (_name, records, expected) => {
  const { usage } = (await read({ 'chats/a.jsonl': chain('a', [user('Go'), ...records]) })).sessions()[0];
  expect([usage.input, usage.output]).toEqual(expected);
});

test.each([
  ['has its file', true],
  ['has none', false],
])("a subagent's request in the parent's telemetry counts once, under a child that %s", async (_name, hasFile) => {
  const call = assistant({ functionCall: { id: 'c1', name: 'agent', args: { prompt: 'Look' } } });
  const child = chain('x', [user('Look'), assistant({ text: 'Found' }, USAGE)], {
    sessionId: 'a',
    isSidechain: true,
    agentId: 'explore-c1',
  });
  const indexed = await read({
    'chats/a.jsonl': chain('a', [
      user('Go'),
      call,
      telemetry({ subagent_id: 'explore-c1' }),
      result('c1', { output: 'Found' }),
    ]),
    ...(hasFile && { 'subagents/a/agent-explore-c1.jsonl': child }),
  });
  const [parent, agent] = ['a', 'explore-c1'].map((id) => indexed.sessions().find(({ nativeId }) => nativeId === id));
  expect([parent.usage, agent.usage.output, agent.parentId]).toEqual([null, 50, parent.id]);
  expect(indexed.events(parent)[1].tool.childKey).toBe('a/explore-c1');
});

test('rewinds can return to the same point twice, and to the very start', async () => {
  const back = (parentUuid) => system('rewind', {}, { parentUuid });
  const records = [
    user('Zero'),
    back(null),
    user('One'),
    assistant({ text: 'Done' }),
    system('attribution_snapshot', {}),
    user('Two'),
    back('a4'),
    user('Three'),
    back('a4'),
    user('Four'),
  ];
  expect((await read({ 'chats/a.jsonl': chain('a', records) })).events().map(gist)).toEqual([
    'prompt: Zero (abandoned)',
    'prompt: One',
    'reply: Done',
    'prompt: Two (abandoned)',
    'prompt: Three (abandoned)',
    'prompt: Four',
  ]);
});

test('a call id that a provider uses again names the open call, and only typed text is a prompt', async () => {
  const run = (command) => assistant({ functionCall: { id: 'call_0', name: 'run_shell_command', args: { command } } });
  const records = [
    user('Also lint', { subtype: 'mid_turn_user_message' }),
    run('make'),
    result('call_0', { error: 'Output: no\nExit Code: 2' }),
    user('A job ended', { subtype: 'notification' }),
    run('lint'),
    result('call_0', { output: 'Output: fine\nExit Code: 0' }),
  ];
  expect((await read({ 'chats/a.jsonl': chain('a', records) })).events().map(gist)).toEqual([
    'prompt: Also lint',
    'shell make failed',
    'context: A job ended',
    'shell lint ok',
  ]);
});

test('a compression keeps what its record quotes, with or without a summary', async () => {
  const compress = (...texts) =>
    system('chat_compression', {
      info: { compressionStatus: 1 },
      compressedHistory: texts.map((text) => ({ parts: [{ text }] })),
    });
  const indexed = await read({
    'chats/a.jsonl': chain('a', [
      user('Go'),
      compress('Go'),
      compress('<state_snapshot>Goal</state_snapshot>\nResume now.', 'File a.ts'),
    ]),
  });
  expect(
    indexed
      .events()
      .slice(1)
      .map(({ text, compaction }) => [text, compaction.summary, compaction.kept]),
  ).toEqual([
    ['', 'none', { texts: ['Go'] }],
    ['<state_snapshot>Goal</state_snapshot>', 'readable', { texts: ['File a.ts'] }],
  ]);
});

test('archived chats and the early layout are found under both overrides, and side files are not sessions', async () => {
  const [runtime, own] = [scratch(), scratch()];
  put(join(runtime, 'projects', 'p', 'chats', 'archive', 'a.jsonl'), chain('a', [user('Archived')]));
  put(join(runtime, 'projects', 'p', 'chats', 'a.ledger.jsonl'), [{ entry: 1 }]);
  const messages = [
    { id: 'u', type: 'user', content: 'Early' },
    { id: 'q', type: 'qwen', content: 'Hello' },
  ];
  put(
    join(own, 'tmp', 'hash', 'chats', 'session-1.json'),
    JSON.stringify({ sessionId: 'b', projectHash: 'hash', messages }),
  );
  const indexed = await indexHome(scratch(), { storeEnv: { QWEN_RUNTIME_DIR: runtime, QWEN_HOME: own } });
  expect(indexed.problems()).toEqual([]);
  expect(
    indexed
      .sessions()
      .map(({ harness, title, events }) => `${harness} ${title} ${events}`)
      .sort(),
  ).toEqual(['qwen-code Archived 1', 'qwen-code Early 2']);
});

test.each([undefined, { displayText: 'Go on', hookContext: '&gt; Use tabs' }])(
  "what a hook adds to a prompt is context, with the hook's own brackets",
  async (systemPayload) => {
    const added = '<qwen:user-prompt-submit-context>\n&gt; Use tabs\n</qwen:user-prompt-submit-context>';
    const message = { role: 'user', parts: [{ text: 'Go on' }, { text: added }] };
    const { events } = await read({ 'chats/a.jsonl': chain('a', [{ type: 'user', message, systemPayload }]) });
    expect(events().map(gist)).toEqual(['prompt: Go on', 'context: > Use tabs']);
  },
);
