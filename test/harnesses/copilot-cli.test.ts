import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { afterQuery, todosIn } from '../../main/harnesses/copilot-cli/todo-statements.ts';
import { usageReport } from '../../main/index/usage/report.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { countedIn, gist, indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const ID = '11111111-2222-4333-8444-555555555555';
const START = Date.UTC(2026, 2, 9, 10);
const usage = (requests) => ({
  inputTokens: 1000 * requests,
  outputTokens: 50 * requests,
  cacheReadTokens: 700 * requests,
  cacheWriteTokens: 100 * requests,
});
const prompt = (content, fields) => ['user.message', { content, ...fields }];
const reply = (content, fields) => ['assistant.message', { content, outputTokens: 50, ...fields }];
const record = ['session.usage_record', { usage: { model: 'gpt-5', ...usage(1) } }];
const shutdown = (count) => [
  'session.shutdown',
  { modelMetrics: { 'gpt-5': { requests: { count }, usage: usage(count) } } },
];
const resume = ['session.resume', {}];
const call = (name, input, result, toolCallId = 'c') => [
  reply('', { toolRequests: [{ toolCallId, name, arguments: input }] }),
  ['tool.execution_complete', { toolCallId, success: true, result }],
];

/** One event a second. */
function log(events, sessionId = ID) {
  return [['session.start', { sessionId, selectedModel: 'gpt-5' }], ...events].map(([type, data, agentId], at) => ({
    type,
    data,
    agentId,
    id: `e${at}`,
    timestamp: new Date(START + at * 1000).toISOString(),
  }));
}

function runSql(path, statements) {
  const db = openDatabase(path);
  db.exec(statements);
  db.close();
}

async function read(events, prepare = () => {}) {
  const home = scratch();
  const root = join(home, '.copilot');
  put(join(root, 'session-state', ID, 'events.jsonl'), log(events));
  prepare(root, join(root, 'session-state', ID));
  const indexed = await indexHome(home);
  expect(indexed.problems()).toEqual([]);
  return indexed;
}

test.each([
  [
    'totals of each process',
    [reply('A'), reply('B'), shutdown(2), resume, reply('C'), reply('D'), shutdown(2)],
    [800, 200],
  ],
  ['cumulative totals', [reply('A'), reply('B'), shutdown(2), resume, reply('C'), reply('D'), shutdown(4)], [800, 200]],
  ['a killed process, of which only the output is known', [reply('A'), resume, reply('B'), shutdown(1)], [200, 100]],
  ['a total that takes a killed process in', [reply('A'), resume, reply('B'), shutdown(2)], [400, 100]],
  [
    'a session that an upgrade continues',
    [reply('A'), shutdown(1), resume, record, reply('B'), shutdown(2)],
    [400, 100],
  ],
  [
    'a summary that no total has',
    [record, reply('A'), ['session.compaction_complete', { compactionTokensUsed: usage(1) }], shutdown(1)],
    [400, 100],
  ],
])('tokens: %s', async (_name, events, expected) => {
  const tokens = (await read([prompt('Go'), ...events])).sessions()[0].usage;
  expect([tokens.input, tokens.output]).toEqual(expected);
});

test.each([
  ['only the database has requests', [reply('A'), reply('B'), shutdown(2)]],
  ['the log has them too', [record, reply('A'), record, reply('B'), shutdown(2)]],
])('each request counts once when %s', async (_name, events) => {
  const indexed = await read([prompt('Go'), ...events], (root) =>
    runSql(
      join(root, 'session-store.db'),
      `CREATE TABLE assistant_usage_events (id, session_id, model, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, created_at);
       INSERT INTO assistant_usage_events VALUES (1, '${ID}', 'gpt-5', 1000, 50, 700, 100, '2026-03-09 10:00:02'),
         (2, '${ID}', 'gpt-5', 1000, 50, 700, 100, '2026-03-09 10:00:03'), (3, 'other', 'gpt-5', 9, 9, 0, 0, NULL)`,
    ),
  );
  expect(indexed.sessions()[0].usage).toEqual({ input: 400, output: 100, cacheRead: 1400, cacheWrite: 200 });
});

test('a rewind is noticed although the log has regrown, and the same words can be typed again', async () => {
  const home = scratch();
  const turn = (answer) => [
    { kind: 'prompt', text: 'continue' },
    { kind: 'reply', text: answer },
  ];
  await writeSample(home, 'copilot-cli', [...turn('One'), ...turn('Two')]);
  const indexed = await indexHome(home);
  const sample = await writeSample(home, 'copilot-cli', [
    ...turn('One'),
    ...turn('Two'),
    { kind: 'rewind' },
    ...turn('Three'),
    ...turn('Four'),
  ]);
  await indexed.refresh();
  const said = indexed
    .events()
    .filter(({ kind }) => kind !== 'notice')
    .map(gist);
  expect(said.slice(1, 6)).toEqual([
    'reply: One',
    'prompt: continue (abandoned)',
    'reply: Two (abandoned)',
    'prompt: continue',
    'reply: Three',
  ]);
  expect(indexed.sessions()[0].usage).toEqual(sample.usage);
});

test.each([
  [['rewind'], 2],
  [['rewind', 'delete'], 2],
  [['delete', 'rewind'], 2],
  [['rewind', 'delete', 'go on'], 3],
])('each request counts once beside an earlier version after %j', async (steps, requests) => {
  const turn = (answer) => [prompt('Go'), record, reply(answer)];
  const store = (root, ...times) =>
    runSql(
      join(root, 'session-store.db'),
      `CREATE TABLE assistant_usage_events (id, session_id, model, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, created_at);
       INSERT INTO assistant_usage_events VALUES ${times.map((time, at) => `(${at + 1}, '${ID}', 'gpt-5', 1000, 50, 700, 100, '2026-03-09 ${time}')`)}`,
    );
  let actions = {};
  const indexed = await read([...turn('A'), ...turn('B')], (root, folder) => {
    store(root, '10:00:02', '10:00:05');
    const path = join(folder, 'events.jsonl');
    actions = {
      rewind: () => put(path, log(turn('A'))),
      delete: () => rmSync(join(root, 'session-store.db')),
      // The new database has the ids of the old one.
      'go on': () => {
        const again = log([...turn('A'), ...turn('C')]);
        const anew = (line) => ({ ...line, id: `new ${line.id}`, timestamp: line.timestamp.replace('T10', 'T11') });
        put(path, [...again.slice(0, 4), ...again.slice(4).map(anew)]);
        store(root, '11:00:05');
      },
    };
  });
  await indexed.archive();
  for (const step of steps) {
    actions[step]();
    await indexed.archive();
  }
  expect(indexed.sessions().map(({ relation }) => relation)).toContain('version');
  expect(usageReport(indexed.db, { by: 'harness' }).total).toMatchObject({ input: 200 * requests, requests });
});

test('a compaction keeps the typed prompts and what was said while it ran', async () => {
  const sizes = { preCompactionTokens: 900, postCompactionTokens: 300, systemTokens: 5000, toolDefinitionsTokens: 100 };
  const indexed = await read([
    prompt('One'),
    prompt('Skill text', { source: 'skill-review' }),
    ['session.compaction_complete', { success: false, error: 'Timed out' }],
    ['session.compaction_start', {}],
    reply('Meanwhile'),
    ['session.compaction_complete', { success: true, summaryContent: 'Summary', trigger: 'threshold', ...sizes }],
  ]);
  const events = indexed.events();
  expect(events.map(gist)).toEqual([
    'prompt: One',
    'context: Skill text',
    'notice: Timed out',
    'reply: Meanwhile',
    'compaction: Summary',
  ]);
  expect(events[4].compaction).toMatchObject({
    trigger: 'auto',
    tokensBefore: 6000,
    tokensAfter: 5400,
    kept: { eventKeys: [events[0].key], fromKey: events[3].key },
  });
});

test("a fork's copy of a subagent is listed and counted once, under the parent", async () => {
  const [request, result] = call('task', { prompt: 'Look' }, { content: 'Found' });
  const agent = [['subagent.started', { toolCallId: 'c' }], prompt('Look'), record, reply('Found')].map((event) => [
    ...event,
    'agent',
  ]);
  const history = [prompt('Go'), record, request, ...agent, result];
  const own = [
    ['session.info', { infoType: 'fork', message: `Forked from "Go (now)" (${ID}) as "Go"` }],
    prompt('Other'),
    record,
    reply('Done'),
  ];
  const indexed = await read(history, (root) =>
    put(join(root, 'session-state', 'fork', 'events.jsonl'), log([...history, ...own], 'fork')),
  );
  const parent = indexed.sessions().find(({ nativeId }) => nativeId === ID);
  expect(
    indexed
      .sessions()
      .map(({ nativeId, parentId, usage: tokens }) => [nativeId, parentId, tokens.output])
      .sort(),
  ).toEqual([
    [ID, null, 50],
    ['agent', parent.id, 50],
    ['fork', parent.id, 50],
  ]);
});

test('todos are followed through plain SQL, and become unknown after any other', () => {
  const listed = (table) => table && todosIn(table).map(({ text, status }) => `${text}: ${status}`);
  const table = afterQuery(
    [],
    "INSERT INTO todos (id, title) VALUES ('a', 'Don''t (yet); wait'), ('b', 'Test') -- it's a start\n; INSERT INTO todo_deps VALUES ('b', 'a')",
  );
  expect(listed(table)).toEqual(["Don't (yet); wait: pending", 'Test: pending']);
  const updated = afterQuery(
    table,
    "UPDATE todos SET status = 'done', updated_at = datetime('now') WHERE id IN ('b'); delete from todos where id = 'a'",
  );
  expect(listed(updated)).toEqual(['Test: completed']);
  expect(afterQuery(table, "UPDATE todos SET status = 'done' WHERE id LIKE 'a%'")).toBeUndefined();
});

test("the session's own database supplies the last list where the SQL cannot", async () => {
  const indexed = await read(
    call('sql', { query: 'INSERT INTO todos SELECT * FROM plan' }, { content: 'Done' }),
    (_root, folder) =>
      runSql(
        join(folder, 'session.db'),
        "CREATE TABLE todos (id, title, status); INSERT INTO todos VALUES ('a', 'Ship', 'in_progress')",
      ),
  );
  expect(indexed.events()[0].tool.todos).toEqual([{ text: 'Ship', status: 'in_progress' }]);
});

test('old logs: exit codes in the text, stale reasoning, numbered views and a title over several lines', async () => {
  const indexed = await read(
    [
      reply('A', { reasoningText: 'Think' }),
      reply('B', { reasoningText: 'Think' }),
      ...call('bash', { command: 'make' }, { content: 'no\n<exited with exit code 2>' }),
      ...call('view', { path: 'a.ts' }, { content: '1. let a\n2.', detailedContent: '@@ -1,2 +1,2 @@\n let a\n \n' }),
    ],
    (_root, folder) => put(join(folder, 'workspace.yaml'), 'cwd: /work/atlas\nsummary: |-\n  Fix: the\n  build\n'),
  );
  const events = indexed.events();
  expect(events.map(gist)).toEqual(['reasoning: Think', 'reply: A', 'reply: B', 'shell make failed', 'read a.ts ok']);
  expect([events[3].tool.exitCode, events[3].text, events[4].tool.fileContent, events[4].tool.edits]).toEqual([
    2,
    'no',
    'let a\n',
    undefined,
  ]);
  expect(indexed.sessions()[0]).toMatchObject({ title: 'Fix: the build', cwd: '/work/atlas' });
});

test('flat logs and the earliest documents are found under COPILOT_HOME', async () => {
  const root = scratch();
  put(
    join(root, 'session-state', 'flat.jsonl'),
    log([prompt('Flat'), ['assistant.message', { content: 'Hello' }]], 'flat'),
  );
  const chatMessages = [
    { role: 'user', content: 'Early' },
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'c', function: { name: 'bash', arguments: '{"command":"ls"}' } }],
    },
    { role: 'tool', tool_call_id: 'c', content: 'a.ts' },
  ];
  put(
    join(root, 'history-session-state', 'session_early_1.json'),
    JSON.stringify({ sessionId: 'early', startTime: '2025-10-01T00:00:00Z', chatMessages }),
  );
  const indexed = await indexHome(scratch(), { storeEnv: { COPILOT_HOME: root } });
  expect(
    indexed.sessions().map((session) => [session.nativeId, session.usage, indexed.events(session).map(gist)]),
  ).toEqual([
    ['early', null, ['prompt: Early', 'shell ls ok']],
    ['flat', null, ['prompt: Flat', 'reply: Hello']],
  ]);
});

test("a total counts as the requests that it adds to the earlier process's", async () => {
  const turn = [prompt('Go'), reply('One'), reply('Two')];
  const { engine } = await read([...turn, shutdown(2), resume, ...turn, shutdown(4)]);
  expect((await engine.run('usage', { by: 'model' })).total).toMatchObject({ requests: 4, uncountedSums: 0 });
});

test.each([4, 3, 1])('a total counts once after the log is cut back to %i events before it', async (left) => {
  const events = [prompt('Go'), reply('A'), prompt('On'), reply('B'), shutdown(2)];
  const indexed = await read(events);
  await indexed.archive();
  put(
    join(indexed.engine.context.locations.home, '.copilot/session-state', ID, 'events.jsonl'),
    log(events.slice(0, left)),
  );
  await indexed.archive();
  expect(countedIn(indexed)).toEqual({ tokens: 2100, requests: 2, events: 4 });
});

test('what a hook adds is context, so a baton that came that way links the session to its giver', async () => {
  const baton = 'Carryover baton v1 from session 0123456789abcdef.';
  const ended = (output) => ['hook.end', { hookType: 'sessionStart', success: true, output }];
  const { events, sessions } = await read([prompt('Go'), ended({ additionalContext: baton }), ended(), reply('A')]);
  expect(events().map(gist)).toEqual(['prompt: Go', `context: ${baton}`, 'reply: A']);
  expect(sessions()[0].batonFrom).toBe('0123456789abcdef');
});
