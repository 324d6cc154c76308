import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { kimiCode } from '../../main/harnesses/kimi-code/index.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { countedIn, gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const header = (created_at = 1000) => ({ type: 'metadata', protocol_version: '1.5', created_at });
const text = (words) => [{ type: 'text', text: words }];
const loop = (event) => ({ type: 'context.append_loop_event', event });
const prompt = (words, id, type = 'turn.prompt') => [
  { type, input: text(words), origin: { kind: 'user' }, promptId: id },
  { type: 'context.append_message', message: { role: 'user', content: text(words), id, origin: { kind: 'user' } } },
];
const usage = (inputOther, usageScope = 'turn') => ({
  type: 'usage.record',
  model: 'moonshot/kimi-k2.5',
  usage: { inputOther, output: 1, inputCacheRead: 2, inputCacheCreation: 0 },
  usageScope,
});
const reply = (words, messageId) => [
  loop({ type: 'step.begin' }),
  usage(10),
  loop({ type: 'content.part', part: text(words)[0] }),
  loop({ type: 'step.end', messageId, usage: usage(10).usage }),
];
const turn = (words) => [...prompt(words), ...reply(`Done: ${words}`)];
const folderOf = (home, id) => join(home, '.kimi-code/sessions/wd_app_0123456789ab', id);

function save(home, id, logs, state = {}) {
  put(join(folderOf(home, id), 'state.json'), JSON.stringify(state));
  for (const [agent, lines] of Object.entries(logs)) {
    const timed = lines.map((line, index) => ({ time: 2000 + index, ...line }));
    put(join(folderOf(home, id), 'agents', agent, 'wire.jsonl'), timed);
  }
  return home;
}

const read = (lines) => indexHome(save(scratch(), 'session_a', { main: [header(), ...lines] }));

test('2.x states a prompt three times and a reply twice, and each counts once', async () => {
  const appended = (role, words, meta) => ({
    type: 'agent.message.appended',
    message: { message: { role, content: text(words) }, meta },
  });
  const { events, sessions } = await read([
    ...prompt('Go', 'p1'),
    appended('user', 'Go', { promptId: 'p1' }),
    ...reply('Gone', 'm1'),
    appended('assistant', 'Gone', { messageId: 'm1', usage: usage(10).usage }),
    usage(5, 'session'),
  ]);
  expect(events().map((event) => [gist(event), event.copies])).toEqual([
    ['prompt: Go', 3],
    ['reply: Gone', 2],
  ]);
  expect(sessions()[0].usage).toEqual({ input: 15, output: 2, cacheRead: 4, cacheWrite: 0 });
});

test('0.10 has no ids: the same words twice are two prompts, and the cwd comes from the index', async () => {
  const home = save(scratch(), 'session_a', {
    main: [header(), ...prompt('go'), ...prompt('go', undefined, 'turn.steer')],
  });
  put(join(home, '.kimi-code/session_index.jsonl'), [
    { sessionId: 'session_a', workDir: '/work/app' },
    { sessionId: 'session_b', workDir: '/work/other' },
  ]);
  put(join(folderOf(home, 'session_a'), 'agents/main/wire.jsonl.bak'), [header(), ...prompt('backup')]);
  const { events, sessions } = await indexHome(home);
  expect(events().map((event) => [gist(event), event.copies])).toEqual(Array(2).fill(['prompt: go', 2]));
  expect(sessions()).toMatchObject([{ cwd: '/work/app', usage: null }]);
});

test.each([
  [
    '2.1 keeps the prompts that still stand',
    { keptUserMessageCount: 2 },
    (keys) => ({ eventKeys: [keys[0], keys[4]] }),
  ],
  ['0.10 keeps what follows the counted messages', { compactedCount: 2 }, (keys) => ({ fromKey: keys[4] })],
  [
    'so does legacyTail',
    { compactedCount: 3, keptUserMessageCount: 2, legacyTail: true },
    (keys) => ({ fromKey: keys[5] }),
  ],
  [
    'over budget, the oldest and newest prompts stay',
    { keptUserMessageCount: 2, keptHeadUserMessageCount: 1 },
    () => ({ prompts: { newestTokens: 18_000, oldestTokens: 2000 } }),
  ],
])('a compaction after an undo: %s', async (_name, fields, kept) => {
  const { events } = await read([
    ...[...turn('one'), ...turn('two'), { type: 'context.undo', count: 1 }, ...turn('three')],
    { type: 'context.apply_compaction', summary: 'Summary', ...fields },
  ]);
  expect(events().at(-1).compaction.kept).toEqual(kept(events().map(({ key }) => key)));
});

test('a copy without an id is tied by position, even where its words differ', async () => {
  const { events } = await read([prompt('as typed')[0], prompt('as sent')[1]]);
  expect(events().map((event) => [gist(event), event.copies])).toEqual([['prompt: as typed', 2]]);
});

test('an undo stops at a compaction', async () => {
  const compaction = { type: 'context.apply_compaction', summary: 'Summary', keptUserMessageCount: 1 };
  const { events } = await read([...turn('one'), compaction, ...turn('two'), { type: 'context.undo', count: 5 }]);
  expect(events().flatMap((event) => (event.abandoned ? event.text : []))).toEqual(['two', 'Done: two']);
});

test("a fork counts neither its parent's turns nor its parent's subagents again", async () => {
  const shared = { main: [header(), ...turn('one')], 'agent-0': [header(1500), ...turn('task')] };
  const home = save(scratch(), 'session_a', shared, { createdAt: 1000 });
  const forked = { ...shared, main: [...shared.main, { type: 'forked' }, ...turn('two')] };
  save(home, 'session_b', forked, { createdAt: 5000, forkedFrom: 'session_a', title: 'Fork: session_a' });
  const { sessions, events } = await indexHome(home);
  const fork = sessions().find(({ nativeId }) => nativeId === 'session_b');
  expect(events(fork).map(({ inherited }) => inherited ?? false)).toEqual([true, true, false, false]);
  expect(fork.title).toBe('two');
  expect(sessions().reduce((sum, session) => sum + (session.usage?.input ?? 0), 0)).toBe(30);
});

test('a fork without its state.json inherits what it copied, though its parent went on later', async () => {
  const shared = [header(), loop({ type: 'step.begin', uuid: 'first' }), ...turn('one')];
  const later = (time, lines) => lines.map((line) => ({ ...line, time }));
  const home = save(scratch(), 'session_b', { main: [...shared, ...later(9000, turn('three'))] }, { createdAt: 1001 });
  save(home, 'session_a', { main: [...shared, ...later(5000, [{ type: 'forked' }, ...turn('two')])] });
  rmSync(join(folderOf(home, 'session_a'), 'state.json'));
  const indexed = await indexHome(home);
  expect(countedIn(indexed)).toEqual({ tokens: 39, requests: 3, events: 6 });
  expect(indexed.sessions().find(({ relation }) => relation === 'fork').title).toBe('two');
});

test("an archived fork whose state.json is deleted still leaves its parent's subagents to the parent", async () => {
  const shared = { main: [header(), ...turn('one')], 'agent-0': [header(1500), ...turn('task')] };
  const home = save(scratch(), 'session_a', shared, { createdAt: 1000 });
  const forked = { ...shared, main: [...shared.main, { type: 'forked' }, ...turn('two')] };
  save(home, 'session_b', forked, { createdAt: 5000, forkedFrom: 'session_a' });
  const indexed = await indexHome(home);
  await indexed.archive();
  rmSync(join(folderOf(home, 'session_b'), 'state.json'));
  await indexed.archive();
  expect(countedIn(indexed)).toEqual({ tokens: 39, requests: 3, events: 6 });
});

describe.each(['session_a', 'session_z'])('%s, a fork that copied a subagent', (fork) => {
  const start = (uuid) => loop({ type: 'step.begin', uuid });
  const task = (time, uuid) => [header(time), start(uuid), ...turn('task')].map((line) => ({ ...line, time }));
  const shared = {
    main: [header(), start('main'), ...turn('one')],
    'agent-0': task(1500, 'task'),
  };
  const forked = {
    main: [...shared.main, { type: 'forked', time: 5000 }, ...turn('two')],
    'agent-0': shared['agent-0'],
    'agent-1': task(6000, 'own'),
  };
  const ONCE = { tokens: 52, requests: 4, events: 8 };
  const saveOriginal = (home) => save(home, 'session_m', shared, { createdAt: 1000 });
  const saveFork = (home) => save(home, fork, forked, { createdAt: 5000, forkedFrom: 'session_m' });
  const idOf = ({ sessions }, id) => sessions().find(({ nativeId }) => nativeId === id).id;

  test('counts it once without state.json, whether its original comes later or goes', async () => {
    const home = saveFork(scratch());
    rmSync(join(folderOf(home, fork), 'state.json'));
    const indexed = await indexHome(home);
    expect(countedIn(indexed)).toEqual(ONCE);
    saveOriginal(home);
    await indexed.refresh();
    expect(countedIn(indexed)).toEqual(ONCE);
    const counted = indexed.sessions().filter(({ relation, usage }) => relation === 'subagent' && usage);
    expect(counted.map(({ parentId }) => parentId)).toEqual([idOf(indexed, 'session_m'), idOf(indexed, fork)]);
    rmSync(folderOf(home, 'session_m'), { recursive: true });
    await indexed.refresh();
    expect(countedIn(indexed)).toEqual(ONCE);
  });

  test('and is deleted, is neither restored nor forgotten with its original', async () => {
    const home = saveFork(saveOriginal(scratch()));
    const indexed = await indexHome(home);
    await indexed.archive();
    rmSync(join(home, '.kimi-code'), { recursive: true });
    await indexed.archive();
    const { written } = await indexed.engine.run('restore', idOf(indexed, 'session_m'));
    expect(written.map((path) => path.startsWith(folderOf(home, 'session_m')))).toEqual([true, true, true]);
    await indexed.engine.run('forget', idOf(indexed, 'session_m'));
    await indexed.archive();
    expect(countedIn(indexed)).toEqual(ONCE);
  });

  test('does not go when only its copy is to be forgotten', async () => {
    const indexed = await indexHome(saveFork(saveOriginal(scratch())));
    const copy = indexed.sessions().find(({ facts }) => facts.isCopy);
    await expect(indexed.engine.run('forget', copy.id)).rejects.toThrow(`Forget that session (${idOf(indexed, fork)})`);
    expect(countedIn(indexed)).toEqual(ONCE);
  });

  test('is forgotten with its copy, and leaves the original', async () => {
    const indexed = await indexHome(saveFork(saveOriginal(scratch())));
    await indexed.engine.run('forget', idOf(indexed, fork));
    await indexed.refresh();
    expect(indexed.sessions().map(({ usage }) => usage?.input)).toEqual([10, 10]);
  });
});

test('whole messages of protocol 1.0 are read, with a call id that is used twice', async () => {
  const shell = (command, output) =>
    [
      {
        role: 'assistant',
        toolCalls: [{ id: 'c', function: { name: 'Bash', arguments: JSON.stringify({ command }) } }],
      },
      { role: 'tool', toolCallId: 'c', content: text(output) },
    ].map((message) => ({ type: 'context.append_message', message }));
  const { events } = await read([
    prompt('Go')[1],
    ...shell('a', 'Command failed with exit code: 3.'),
    ...shell('b', 'ok'),
  ]);
  expect(events().map(gist)).toEqual(['prompt: Go', 'shell a failed', 'shell b ok']);
});

test('an image in a blob can be read, and AGENTS.md is an anchor', async () => {
  const systemPrompt = 'The applicable `AGENTS.md` instructions are:\n\n```````\nUse tabs.\n```````\n';
  const input = [{ type: 'image_url', imageUrl: { url: 'blobref:image/png;abc' } }];
  const home = save(scratch(), 'session_a', {
    main: [header(), { type: 'profile.bind', systemPrompt }, { type: 'turn.prompt', input }],
  });
  put(join(folderOf(home, 'session_a'), 'agents/main/blobs/abc'), 'pixels');
  const { engine, sessions, events } = await indexHome(home);
  expect(events()[0]).toMatchObject({ kind: 'context', anchor: true, text: 'Use tabs.' });
  expect(Buffer.from((await engine.run('image', { id: sessions()[0].id, seq: 1, index: 0 })).bytes).toString()).toBe(
    'pixels',
  );
});

test('unknown records are counted, and counts that are no numbers are a problem', async () => {
  const { report, problems } = await read([...turn('one'), { type: 'hologram' }, usage('many')]);
  expect(report().unknown).toEqual([['hologram', 1]]);
  expect(problems()).toMatchObject([{ line: 9, message: expect.stringMatching(/not numbers/) }]);
});

test('KIMI_CODE_HOME is followed, and a stray log is told from other files', async () => {
  const root = join(save(scratch(), 'session_a', { main: [header(), ...turn('one')] }), '.kimi-code');
  const { sessions } = await indexHome(scratch(), { storeEnv: { KIMI_CODE_HOME: root } });
  expect(kimiCode.resume(sessions()[0].facts)).toEqual({ command: ['kimi', '--session', 'session_a'] });
  const path = put(join(scratch(), 'sent.jsonl'), [header()]);
  expect(kimiCode.adopt(path, JSON.stringify(header()), new Scanner())).toMatchObject([{ key: path }]);
  expect(kimiCode.adopt(path, '{"type":"metadata"}', new Scanner())).toEqual([]);
});

test("an MCP server's list of tools is instructions", async () => {
  const { report } = await read([{ type: 'mcp.tools_discovered', tools: [{ name: 'get_baton' }] }, ...turn('Go')]);
  expect(report().unknown).toEqual([]);
  expect(report().bytes.instructions).toBeGreaterThan(0);
});
