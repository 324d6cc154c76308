import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonLines } from '../../main/harnesses/common/sample-kit.ts';
import { pi } from '../../main/harnesses/pi/index.ts';
import { patchFromNumberedDiff } from '../../main/harnesses/pi/numbered-diff.ts';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { gist, indexHome } from '../support/indexed.ts';
import {
  adopters,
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

const pathIn = (home, id) => join(home, '.pi/agent/sessions/--work-atlas--', fileName(id));

async function read(entries, home = scratch()) {
  const path = put(pathIn(home, 'one'), [header('one'), ...chain(entries)]);
  const indexed = await indexHome(home);
  return { indexed, path, events: indexed.events(), session: indexed.sessions()[0] };
}

/** The texts of the events that a compaction keeps. */
function keptBy(events) {
  const end = events.findLastIndex(({ kind }) => kind === 'compaction');
  const { fromKey, eventKeys = [] } = events[end].compaction.kept;
  const tail = fromKey
    ? events.slice(
        events.findIndex(({ key }) => key === fromKey),
        end,
      )
    : [];
  return [...events.filter(({ key }) => eventKeys.includes(key)), ...tail].map((event) => event.text);
}

describe('the tree', () => {
  test('a branch that was left can be taken up again in a later append, which alone is read', async () => {
    const { indexed, path, events } = await read([user('a'), reply('A'), { ...user('b'), parentId: null }, reply('B')]);
    expect(events.map(gist)).toEqual(['prompt: a (abandoned)', 'reply: A (abandoned)', 'prompt: b', 'reply: B']);
    const [before, added] = [indexed.engine.indexer.bytesRead, jsonLines(chain([{ ...user('c'), parentId: 'e2' }], 5))];
    appendFileSync(path, added);
    await indexed.refresh();
    expect(indexed.events().map(gist)).toEqual([
      'prompt: a',
      'reply: A',
      'prompt: b (abandoned)',
      'reply: B (abandoned)',
      'prompt: c',
    ]);
    expect(indexed.engine.indexer.bytesRead - before).toBe(added.length);
  });

  test('a broken line costs that line alone, even the header or a call', async () => {
    const home = scratch();
    const [first, , ...rest] = chain([
      user('a'),
      call('bash', { command: 'ls' }),
      result('x', { toolName: 'bash' }),
      reply('A'),
    ]);
    put(pathIn(home, 'one'), `{"type":"sess\n${jsonLines([first])}{"type":"mess\n${jsonLines(rest)}`);
    const indexed = await indexHome(home);
    expect(indexed.events().map(gist)).toEqual(['prompt: a', 'shell ok', 'reply: A']);
    expect([indexed.sessions()[0].nativeId, indexed.problems().map(({ line }) => line)]).toEqual(['one', [1, 3]]);
  });

  test('equal texts are real repeats, and unknown records are counted', async () => {
    const { indexed, events } = await read([user('go'), { type: 'novel' }, message('oracle'), user('go')]);
    expect(events.map(({ text: said, copies }) => [said, copies])).toEqual([
      ['go', 1],
      ['go', 1],
    ]);
    expect(indexed.report().unknown).toEqual([
      ['novel', 1],
      ['message/oracle', 1],
    ]);
  });
});

describe('forks', () => {
  const shared = chain([user('a'), reply('A', { usage: tokens(100) })]);
  const forkOf = (id, parent, seconds) => [
    header(id, {
      timestamp: time(seconds),
      parentSession: `C:\\Users\\me\\.pi\\agent\\sessions\\--x--\\${fileName(parent)}`,
    }),
    ...shared,
    ...chain([{ ...user(id), parentId: 'e2' }, reply('done', { usage: tokens(50) })], seconds + 1),
  ];
  const inputs = (indexed) =>
    indexed
      .sessions()
      .map(({ nativeId, usage }) => [nativeId, usage.input])
      .sort();

  test('copied history counts once, with the parent or without it', async () => {
    const home = scratch();
    const parent = put(pathIn(home, 'parent'), [header('parent'), ...shared]);
    put(pathIn(home, 'fork1'), forkOf('fork1', 'parent', 10));
    put(pathIn(home, 'fork2'), forkOf('fork2', 'parent', 20));
    expect(inputs(await indexHome(home))).toEqual([
      ['fork1', 50],
      ['fork2', 50],
      ['parent', 100],
    ]);
    rmSync(parent);
    expect(inputs(await indexHome(home))).toEqual([
      ['fork1', 150],
      ['fork2', 50],
    ]);
  });

  test('it also does where an upgrade gave ids to the fork and not to its parent', async () => {
    const home = scratch();
    const flat = shared.map(({ id: _id, parentId: _parentId, ...entry }) => entry);
    put(pathIn(home, 'parent'), [header('parent', { version: undefined }), ...flat]);
    put(pathIn(home, 'fork'), forkOf('fork', 'parent', 10));
    const indexed = await indexHome(home);
    expect(indexed.events(withId(indexed, 'fork')).map(gist)).toEqual([
      'prompt: a (inherited)',
      'reply: A (inherited)',
      'prompt: fork',
      'reply: done',
    ]);
    expect(inputs(indexed)).toEqual([
      ['fork', 50],
      ['parent', 100],
    ]);
  });
});

describe('compactions', () => {
  const compaction = (fields) => ({ type: 'compaction', summary: 'Summary', tokensBefore: 900, ...fields });
  const turns = [user('a'), { type: 'model_change', modelId: 'gpt-5' }, user('b'), reply('B')];

  test.each([
    ['from an entry that is no message', { firstKeptEntryId: 'e2' }, ['b', 'B']],
    ['from its own id, which is nothing', { firstKeptEntryId: 'e5' }, []],
    ["from an index that counts version 1's header", { firstKeptEntryIndex: 4 }, ['B']],
  ])('the tail is kept %s', async (_name, fields, kept) => {
    expect(keptBy((await read([...turns, compaction(fields)])).events)).toEqual(kept);
  });

  test('a message that was hidden from the model is not kept', async () => {
    const hide = { type: 'context_edit', targetId: 'e3', replacement: null };
    expect(keptBy((await read([...turns, hide, compaction({ firstKeptEntryId: 'e1' })])).events)).toEqual(['a', 'B']);
  });
});

describe('usage', () => {
  test('every paid request counts, on every branch', async () => {
    const { session } = await read([
      user('a'),
      reply('A', { usage: tokens(1, { cacheRead: 800, cacheWrite: 30, cacheWrite1h: 20, reasoning: 5 }) }),
      { type: 'branch_summary', parentId: null, summary: 'Left', usage: tokens(2) },
      { type: 'usage', kind: 'cache_warm', model: 'gpt-5', usage: tokens(4) },
      call('ask', {}),
      result('x', { usage: tokens(8) }),
      { type: 'compaction', summary: 'Summary', usage: tokens(16) },
    ]);
    expect(session.usage).toEqual({ input: 31, output: 50, cacheRead: 800, cacheWrite: 30 });
  });

  test('a count that is no number is reported, not read as zero', async () => {
    const { indexed, session } = await read([reply('A', { usage: tokens('n/a') })]);
    expect([session.usage, indexed.problems()]).toMatchObject([
      null,
      [{ line: 2, message: expect.stringContaining('"input" is not a whole number') }],
    ]);
  });

  test('a failed request is shown, and its zeros are not taken for a count', async () => {
    const failure = {
      content: [],
      stopReason: 'error',
      errorMessage: '429 slow down',
      usage: tokens(0, { output: 0 }),
    };
    const { session, events } = await read([user('a'), reply('', failure)]);
    expect(events[1]).toMatchObject({ kind: 'notice', text: '429 slow down', isError: true });
    expect([session.usage, session.facts.rateLimit]).toEqual([null, { resetsAt: null }]);
  });
});

test('what Pi adds is kept apart from what was typed', async () => {
  const files =
    '<project_context>\n<project_instructions path="/work/AGENTS.md">\nUse tabs.\n</project_instructions>\n';
  const { events, session } = await read([
    message('system', { sections: { preamble: 'You are an agent.', project_context: files } }),
    user([text('<skill name="ship" location="/s">\nSteps\n</skill>\n\nShip it')]),
    user('<file name="/a.md">\nSays </file> here\n</file>\nRead <file name="b"> too'),
    message('hookMessage', { customType: 'memory', content: 'Recalled' }),
    message('bashExecution', { command: 'false', output: '', exitCode: 1 }),
    { type: 'session_info', name: 'First' },
    { type: 'session_info', name: 'Second' },
  ]);
  expect(events.map(({ kind, label, text: said, anchor }) => [kind, label, said, anchor])).toEqual([
    ['context', '/work/AGENTS.md', 'Use tabs.', true],
    ['context', 'Skill ship', 'Steps', undefined],
    ['prompt', undefined, 'Ship it', undefined],
    ['context', 'File /a.md', 'Says </file> here', undefined],
    ['prompt', undefined, 'Read <file name="b"> too', undefined],
    ['context', 'memory', 'Recalled', undefined],
    ['notice', 'Shell command', 'false', undefined],
  ]);
  expect(session.title).toBe('Second');
});

describe('tools', () => {
  test('an id that is used again starts a new call, and only a failure states its exit code', async () => {
    const { events } = await read([
      ...[call('bash', { command: 'killed' }), call('bash', { command: 'cat log' })],
      result('Command exited with code 3'),
      ...[call('bash', { command: 'make' }), result('no\n\nCommand exited with code 2', { isError: true })],
    ]);
    expect(events.map((event) => [gist(event), event.tool.exitCode])).toEqual([
      ['shell killed none', undefined],
      ['shell cat log ok', undefined],
      ['shell make failed', 2],
    ]);
  });

  test("only a read of the whole file gives the file's content", async () => {
    const { events } = await read([
      ...[call('read', { path: 'a' }), result('whole')],
      ...[call('read', { path: 'a', offset: 5 }), result('end')],
      ...[call('read', { path: 'a' }), result('start\n\n[Showing lines 1-9 of 99. Use offset=10 to continue]')],
      ...[call('read', { path: 'a' }), result('ENOENT', { isError: true })],
    ]);
    expect(events.map(({ tool }) => tool.fileContent)).toEqual(['whole', undefined, undefined, undefined]);
  });

  test("an early release's edit gets a patch from its numbered diff", async () => {
    const diff = '   ...\n  8 a\n- 9 b\n+ 9 c\n+10 d\n   ...\n 20 \n-21 e';
    const { events } = await read([
      call('edit', { path: 'f', oldText: 'b', newText: 'c\nd' }),
      result('ok', { details: { diff } }),
    ]);
    const patch = '@@ -8,2 +8,3 @@\n a\n-b\n+c\n+d\n@@ -20,2 +21,1 @@\n \n-e\n';
    expect(events[0].tool.edits).toEqual([
      { path: 'f', change: 'modify', replacements: [{ before: 'b', after: 'c\nd' }], patch },
    ]);
    expect(patchFromNumberedDiff(' 1 a\n-7 b')).toBeUndefined();
  });

  test('subagents that run side by side are sessions, and their tokens are theirs alone', async () => {
    const run = (task) => ({
      task,
      messages: [user(`Task: ${task}`).message, reply('ok', { usage: tokens(7) }).message],
    });
    const details = { results: [run('x'), run('y')] };
    const { indexed } = await read([user('a'), call('subagent', {}), result('ok', { details, usage: tokens(14) })]);
    expect(
      indexed
        .sessions()
        .map(({ title, relation, usage }) => [title, relation, usage?.input])
        .sort(),
    ).toEqual([
      ['a', null, undefined],
      ['x', 'subagent', 7],
      ['y', 'subagent', 7],
    ]);
  });
});

describe('finding sessions', () => {
  const log = (id, ...entries) => [header(id), ...chain([...entries, user('a')])];

  test('in every folder that Pi can be told to use, beside those of Oh My Pi', async () => {
    const home = scratch();
    put(join(home, '.pi/agent', fileName('stray')), log('stray'));
    put(join(home, 'agent/settings.json'), '{"sessionDir":"~/set"}');
    put(join(home, 'agent/sessions/--x--', fileName('moved')), log('moved'));
    put(join(home, 'agent/sessions/-x', fileName('theirs')), log('theirs', { type: 'model_change', model: 'a/b' }));
    put(join(home, 'set', fileName('set')), log('set'));
    put(join(home, 'flat', fileName('flat')), log('flat'));
    put(join(home, 'flat/other.jsonl'), [{ unrelated: true }]);
    const storeEnv = { PI_CODING_AGENT_DIR: '~/agent', PI_CODING_AGENT_SESSION_DIR: join(home, 'flat') };
    const indexed = await indexHome(home, { storeEnv });
    const found = indexed.sessions().map(({ harness, nativeId }) => `${harness} ${nativeId}`);
    expect(found.sort()).toEqual(['omp theirs', 'pi flat', 'pi moved', 'pi set', 'pi stray']);
    expect([indexed.problems(), pi.watched(join(home, 'flat'))]).toEqual([[], [join(home, 'flat')]]);
  });

  test.each([
    ['pi', log('x')],
    ['omp', [{ type: 'title', title: '' }, ...log('x')]],
    ['openclaw', log('x', { type: 'custom', customType: 'model-snapshot' })],
    ['deepseek', [{ type: 'session', version: 0, id: 'x', createdAt: 1_800_000_000_000 }]],
  ])('a stray file of %s is taken by no other harness', (id, records) => {
    const path = put(join(scratch(), 'sent.jsonl'), records);
    expect(adopters(HARNESSES, path, readFileSync(path, 'utf8'))).toEqual([id]);
  });
});

test('neither an id nor a prompt can pose as an option', () => {
  expect([pi.resume({ nativeId: 'abc' }), pi.resume({ nativeId: '--export' }).command, pi.launch('--help me')]).toEqual(
    [{ command: ['pi', '--session', 'abc'] }, undefined, ['pi', ' --help me']],
  );
});
