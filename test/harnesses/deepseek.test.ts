import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import zstd from '@mongodb-js/zstd';
import { expect, test } from 'vitest';
import { jsonLines } from '../../main/harnesses/common/sample-kit.ts';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { adopters, START, text, withId } from '../support/pi-entries.ts';
import { put, scratch } from '../support/scratch.ts';

const event = (type, data) => ({ type, data });
const said = (words, source = { kind: 'user' }) => ({ id: `m-${words}`, content: [text(words)], source });
const prompt = (words, source) => event('user/message', said(words, source));
const response = (id, content, usage) =>
  event('assistant/message', { message: { id, content, source: { model: 'deepseek-v4-pro' } }, usage });
const reply = (words, inputTokens) =>
  response(`m-${words}`, [text(words)], inputTokens && { inputTokens, outputTokens: 1 });
const call = (callId, name, input) => event('tool/call', { callId, name, arguments: JSON.stringify(input) });
const result = (callId, words, fields) =>
  event('tool/result', {
    message: { source: { callId }, content: [{ type: 'tool-result', content: [text(words)] }] },
    ...fields,
  });

const log = (id, events, fields) => [
  { type: 'session', version: 0, id, createdAt: START, cwd: '/work/atlas', ...fields },
  ...events.map((own, seq) => ({ seq, time: START + seq * 1000, ...own })),
];
const frames = (records) => Promise.all(records.map((record) => zstd.compress(Buffer.from(jsonLines([record])))));
const pathIn = (home, id, name = 'session.jsonl.zstd') => join(home, '.dsh/sessions/--work-atlas--', id, name);
const write = async (home, records, name) =>
  put(pathIn(home, records[0].id, name), Buffer.concat(await frames(records)));

async function read(events) {
  const home = scratch();
  await write(home, log('session-1', events));
  const indexed = await indexHome(home);
  return { indexed, events: indexed.events() };
}

test('each copy is tied to its event, and a request counts once', async () => {
  const usage = { inputTokens: 100, outputTokens: 7, cacheReadTokens: 800 };
  const block = { type: 'tool-call', id: 'c', name: 'bash', arguments: '{"command":"make"}' };
  const { indexed, events } = await read([
    event('agent/inbox/spliced', { inserted: [said('a')] }),
    prompt('a'),
    event('session/title', { title: 'Stand-in', source: { kind: 'fallback' } }),
    event('session/title-llm-request', { messageSeqs: [1], messages: [] }),
    event('text-chunks', { index: 0, texts: ['A'] }),
    event('assistant/chunk', { chunk: { type: 'block-end', index: 0, block: text('A') } }),
    event('assistant/chunk', { chunk: { type: 'usage', usage } }),
    response('r', [text('A'), block], usage),
    call('c', 'bash', { command: 'make' }),
    result('c', 'long output\n[exit code: 2]'),
    { ...result('c', 'pruned'), surfaceOp: { op: 'replace' } },
    event('novel/thing'),
  ]);
  expect(events.map((own) => [gist(own), own.copies])).toEqual([
    ['prompt: a', 3],
    ['reply: A', 2],
    ['shell make failed', 3],
  ]);
  expect(events[2]).toMatchObject({ text: 'long output\n[exit code: 2]', tool: { exitCode: 2, durationMs: 1000 } });
  expect(indexed.sessions()[0]).toMatchObject({
    title: 'a',
    usage: { input: 100, output: 7, cacheRead: 800, cacheWrite: null },
  });
  expect(indexed.report().unknown).toEqual([['novel/thing', 1]]);
});

test('what a kill left is shown for what it is', async () => {
  const { events } = await read([
    call('c', 'bash', { command: 'deploy' }),
    result('c', 'Interrupted', { error: { code: 'TOOL_OUTCOME_UNKNOWN' } }),
    event('text-chunks', { index: 0, texts: ['Half a ', 'sent'] }),
    event('agent/inbox/spliced', { inserted: [said('waiting')] }),
  ]);
  expect(events.map(gist)).toEqual(['shell deploy none', 'notice: Half a sent', 'notice: waiting']);
});

test('a torn frame is reported, and read once it is whole', async () => {
  const home = scratch();
  const bytes = Buffer.concat(await frames(log('session-1', [prompt('a'), reply('A')])));
  const path = put(pathIn(home, 'session-1'), bytes.subarray(0, -9));
  const indexed = await indexHome(home);
  const state = () => [indexed.events().map(gist), indexed.problems().map(({ message }) => message)];
  expect(state()).toEqual([['prompt: a'], [expect.stringMatching(/is cut short$/)]]);
  writeFileSync(path, bytes);
  await indexed.refresh();
  expect(state()).toEqual([['prompt: a', 'reply: A'], []]);
});

test('only the highest format in a folder is read, compressed or not, under the same id', async () => {
  const home = scratch();
  const stray = await write(home, log('session-1', [prompt('a')]));
  const indexed = await indexHome(home);
  const { id } = indexed.sessions()[0];
  await write(home, log('session-1', [prompt('stale')], { version: 4 }), 'session.v4.jsonl.zstd');
  put(pathIn(home, 'session-1', 'session.v10.jsonl'), log('session-1', [prompt('a'), reply('A')], { version: 10 }));
  await indexed.refresh();
  expect([indexed.sessions().map((session) => session.id), indexed.events().map(gist)]).toEqual([
    [id],
    ['prompt: a', 'reply: A'],
  ]);
  expect(adopters(HARNESSES, stray, '')).toEqual(['deepseek']);
});

test('a compaction keeps exactly what was not shadowed, by it or by an earlier one', async () => {
  const compaction = (compactionId, shadowedSeqs, turn) => [
    event('compaction/start', { compactionId, turn }),
    event('compaction/summary', { compactionId, summary: [text(compactionId)], shadowedSeqs }),
    prompt(`<compacted-summary>${compactionId}`, { kind: 'compact-checkpoint', compactionId }),
  ];
  const { events } = await read([
    ...[prompt('a'), prompt('b'), prompt('c'), ...compaction('first', [0], null), prompt('d')],
    ...compaction('second', [5, 1], 2),
    ...[event('compaction/start', { compactionId: 'third' }), event('compaction/end', { compactionId: 'third' })],
  ]);
  const keptBy = ({ kept }) => events.filter(({ key }) => kept.eventKeys.includes(key)).map((own) => own.text);
  expect(events.flatMap(({ compaction: own }) => (own ? [[own.trigger, keptBy(own)]] : []))).toEqual([
    ['manual', ['b', 'c']],
    ['auto', ['c', 'd']],
  ]);
  expect(events.at(-1).label).toBe('Compaction failed');
});

test.each([
  [0, { seedLength: 2 }, {}],
  [4, { isSeeded: true }, { inherited: true }],
])('a fork of format %i inherits its seed, and a resume marks nothing', async (version, fields, mark) => {
  const home = scratch();
  const seed = [prompt('a'), reply('A', 100)];
  const own = [
    event('session/end-seed', mark),
    prompt('b'),
    reply('B', 50),
    event('session/end-seed', {}),
    prompt('c'),
  ];
  await write(home, log('session-parent', seed));
  await write(
    home,
    log('session-fork', [...seed, ...own], {
      version,
      parentSession: 'session-parent',
      createdAt: START + 1500,
      ...fields,
    }),
  );
  const indexed = await indexHome(home);
  const fork = withId(indexed, 'session-fork');
  expect(indexed.events(fork).map(gist)).toEqual([
    'prompt: a (inherited)',
    'reply: A (inherited)',
    'prompt: b',
    'reply: B',
    'prompt: c',
  ]);
  expect([fork.relation, fork.usage.input]).toEqual(['fork', 50]);
});

test('subagents that run side by side are tied to their own calls', async () => {
  const home = scratch();
  const calls = ['Left', 'Right'].map((description) => call(description, 'subagent', { description, prompt: 'Look' }));
  await write(home, log('session-1', calls));
  for (const [label, after] of [
    ['Right', 1100],
    ['Left', 1200],
  ]) {
    const descriptor = { ...event('subagent/descriptor', { label }), time: START + after };
    await write(
      home,
      log(`id-${label}`, [descriptor, prompt('Look')], {
        origin: 'subagent',
        parentSession: 'session-1',
        createdAt: START + after,
      }),
    );
  }
  const indexed = await indexHome(home);
  expect(indexed.events(withId(indexed, 'session-1')).map(({ tool }) => tool.childKey)).toEqual([
    'id-Left',
    'id-Right',
  ]);
  expect(withId(indexed, 'id-Left')).toMatchObject({ title: 'Left', relation: 'subagent' });
});

test('calls made by run_code are events, and AGENTS.md is an anchor', async () => {
  const inner = {
    subCallId: 's',
    name: 'str_replace_editor',
    arguments: { command: 'str_replace', path: 'f', old_str: 'a', new_str: 'b' },
  };
  const { events } = await read([
    prompt('Use tabs.', { kind: 'agent-instructions', changes: [{ path: 'AGENTS.md' }] }),
    call('c', 'run_code', { code: 'edit()' }),
    event('tool/ptc-dispatch-start', inner),
    event('tool/ptc-dispatch', { ...inner, content: [text('done')], isError: false }),
    result('c', 'ran'),
  ]);
  expect(events.map(gist)).toEqual(['context: Use tabs.', 'other ok', 'edit f ok']);
  expect([events[0].anchor, events[2].tool.edits[0].replacements]).toEqual([true, [{ before: 'a', after: 'b' }]]);
});

test('a count that is no number is reported, not read as zero', async () => {
  const { indexed } = await read([reply('A', 'n/a')]);
  const message = expect.stringContaining('"inputTokens" is not a whole number');
  expect([indexed.sessions()[0].usage, indexed.problems()]).toMatchObject([null, [{ line: 2, message }]]);
});

test('times in seconds are read as such', async () => {
  const home = scratch();
  const inSeconds = JSON.parse(JSON.stringify(log('session-1', [prompt('a')])), (name, value) =>
    name === 'time' || name === 'createdAt' ? value / 1000 : value,
  );
  await write(home, inSeconds);
  const indexed = await indexHome(home);
  expect(indexed.problems()).toEqual([]);
  expect(Math.abs(indexed.events(indexed.sessions()[0])[0].at - START)).toBeLessThan(60_000);
});

test('DSH_HOME is searched', async () => {
  const home = scratch();
  put(
    join(home, 'moved/sessions/_no-cwd/session-1/session.jsonl'),
    log('session-1', [prompt('a')], { cwd: undefined }),
  );
  const indexed = await indexHome(home, { storeEnv: { DSH_HOME: join(home, 'moved') } });
  expect(indexed.sessions()).toMatchObject([{ nativeId: 'session-1', cwd: null }]);
});
