import { describe, expect, test } from 'vitest';
import { gist } from '../support/indexed.ts';
import {
  call,
  completed,
  count,
  done,
  event,
  id,
  indexLines,
  indexThreads,
  item,
  meta,
  output,
  paginated,
  prompt,
  reply,
  THREAD,
  tokens,
  turn,
  usageRecord,
  user,
} from './codex-lines.ts';

const page = (from, lines) =>
  paginated([meta({ history_base: { thread_id: THREAD, end_ordinal_exclusive: from } }), lines], from);

describe('forks, rewinds and subagents', () => {
  const FORK = id(200);
  const exchange = (text, total, spent) => [prompt(text), reply(`Re ${text}`), count(total, spent)].flat();
  const restamped = (lines) => lines.map((each) => ({ ...each, timestamp: '2026-03-12T10:00:00.000Z' }));

  test.each([
    ['with turn ids', (n) => [turn(n)]],
    ['without turn ids', () => []],
  ])('a fork %s inherits what it copied', async (_, start) => {
    const shared = [meta(), ...start(101), ...exchange('one', 100, 100)];
    const own = [...start(201), count(100, 100), ...exchange('two', 150, 50)];
    const fork = restamped([meta({ id: FORK, forked_from_id: THREAD }), ...shared, ...own]);
    const { session, gists } = await indexThreads({
      [THREAD]: [shared, start(102), exchange('three', 130, 30)],
      [FORK]: fork,
    });
    expect(gists(FORK)).toEqual([
      'prompt: one (inherited)',
      'reply: Re one (inherited)',
      'prompt: two',
      'reply: Re two',
    ]);
    expect([session().usage.input, session(FORK).usage.input, session(FORK).parentId]).toEqual([130, 50, session().id]);

    const orphan = await indexThreads({ [FORK]: fork });
    expect([orphan.gists(FORK)[0], orphan.session(FORK).usage.input]).toEqual(['prompt: one', 150]);
  });

  test('the same words typed in a fork and in its parent belong to each', async () => {
    const shared = [meta(), turn(101), ...exchange('one', 100, 100), done()];
    const { gists } = await indexThreads({
      [THREAD]: [shared, turn(300), prompt('go on')],
      [FORK]: [meta({ id: FORK, forked_from_id: THREAD }), shared, turn(301), prompt('go on')],
    });
    expect(gists(FORK).at(-1)).toBe('prompt: go on');
  });

  test('a paginated fork points at its base, and the count that it carries over is no spend', async () => {
    const header = meta({
      id: FORK,
      forked_from_id: THREAD,
      history_base: { thread_id: THREAD, end_ordinal_exclusive: 6 },
    });
    const { session } = await indexThreads({
      [THREAD]: paginated([meta(), exchange('one', 100, 100)]),
      [FORK]: paginated([header, count(100, 100), exchange('two', 150, 50)], 6),
    });
    expect(session(FORK)).toMatchObject({
      relation: 'fork',
      usage: { input: 50 },
      facts: { base: { beforeOrdinal: 6 } },
    });
  });

  test('a paginated fork that has no turn yet is no problem', async () => {
    const header = meta({ forked_from_id: id(1), history_base: { thread_id: id(1), end_ordinal_exclusive: 6 } });
    expect((await indexThreads({ [THREAD]: paginated([header], 6) })).problems()).toEqual([]);
  });

  test('pages are one session, in the order of the rewinds, and undone turns stay paid for', async () => {
    const { sessions, events } = await indexThreads({
      [THREAD]: paginated([meta(), exchange('a', 10, 10), exchange('b', 30, 20), exchange('c', 70, 40)]),
      [`${THREAD}_${id(110)}`]: page(11, exchange('d', 110, 80)),
      [`${THREAD}_${id(120)}`]: page(6, exchange('e', 170, 160)),
    });
    expect(
      events()
        .filter(({ kind }) => kind === 'prompt')
        .map(gist),
    ).toEqual(['prompt: a', 'prompt: b (abandoned)', 'prompt: c (abandoned)', 'prompt: d (abandoned)', 'prompt: e']);
    expect(sessions().map(({ usage }) => usage.input)).toEqual([310]);
    expect(sessions()[0].facts.statedTotal).toMatchObject({
      tokens: { input: 170 },
      knownDifference: expect.stringContaining('rewind'),
    });
  });

  test.each([
    ['none', [0, 1, 2], [], false],
    ['the first', [1, 2], [110], true],
    ['the middle', [0, 2], [120], false],
  ])('a page is named when the one before it is missing: %s', async (_which, kept, named, lacksBeginning) => {
    const pages = [
      [THREAD, paginated([meta(), exchange('a', 10, 10), exchange('b', 30, 20)])],
      [`${THREAD}_${id(110)}`, page(6, [exchange('c', 50, 40), exchange('d', 60, 10), exchange('e', 70, 10)].flat())],
      [`${THREAD}_${id(120)}`, page(17, exchange('f', 170, 110))],
    ];
    const { engine, sessions, problems } = await indexThreads(Object.fromEntries(kept.map((at) => pages[at])));
    expect(problems()).toEqual(
      named.map((n) => ({
        harness: 'codex',
        path: expect.stringContaining(id(n)),
        line: 1,
        message: expect.stringContaining('earlier file'),
      })),
    );
    const { markdown } = await engine.run('baton', { id: sessions()[0].id });
    expect(markdown.includes('The start of this history is gone')).toBe(lacksBeginning);
  });

  test('a legacy rollback counts only the turns that still stand', async () => {
    const back = (turns) => event('thread_rolled_back', { num_turns: turns });
    const { gists } = await indexLines(
      prompt('a'),
      prompt('b'),
      prompt('c'),
      back(1),
      prompt('d'),
      back(2),
      prompt('e'),
      back(0),
    );
    expect(gists()).toEqual([
      'prompt: a',
      'prompt: b (abandoned)',
      'prompt: c (abandoned)',
      'prompt: d (abandoned)',
      'prompt: e',
    ]);
  });

  test('a subagent of the second generation is no fork, and its false abort is not shown', async () => {
    const source = { subagent: { thread_spawn: { parent_thread_id: THREAD } } };
    const spawn = call('s', 'spawn_agent', { task_name: 'count_files', message: 'gAAAAAsecret' });
    const task = item('agent_message', {
      author: '/root',
      recipient: '/root/count_files',
      content: [{ text: 'Message Type: NEW_TASK\nPayload:\n' }, { type: 'encrypted_content' }],
    });
    const { session, events, gists } = await indexThreads({
      [THREAD]: paginated([
        meta(),
        user('Delegate'),
        spawn,
        usageRecord('p', tokens(10)),
        completed('SubAgentActivity', { id: 's', kind: 'started', agent_thread_id: FORK }),
        output('s', '{}'),
      ]),
      [FORK]: paginated([
        meta({ id: FORK, session_id: THREAD, forked_from_id: THREAD, source, subagent_history_start_ordinal: 4 }),
        meta(),
        user('Delegate'),
        event('turn_aborted'),
        task,
        reply('Nine'),
        usageRecord('c', tokens(3), FORK),
      ]),
    });
    expect(events()[1].tool).toEqual({
      name: 'spawn_agent',
      action: 'delegate',
      subject: 'count_files',
      outcome: 'ok',
      childKey: FORK,
    });
    expect(gists(FORK)).toEqual([
      'prompt: Delegate (inherited)',
      'context: Codex stores this message encrypted.',
      'reply: Nine',
    ]);
    expect(session(FORK)).toMatchObject({
      relation: 'subagent',
      parentId: session().id,
      title: 'count files',
      usage: { input: 3 },
    });
    expect(session().usage.input).toBe(10);
  });

  test.each([
    ['review', 'Code review'],
    [{ other: 'guardian' }, 'Approval review'],
  ])('the reviewer %j is a subagent', async (subagent, title) => {
    const { session } = await indexThreads({
      [THREAD]: [meta(), prompt('Go')],
      [FORK]: [meta({ id: FORK, parent_thread_id: THREAD, source: { subagent } }), prompt('Judge')],
    });
    expect(session(FORK)).toMatchObject({ relation: 'subagent', parentId: session().id, title });
  });
});

test('two copies of a thought are one whatever white space joins their parts, and two if a letter differs', async () => {
  const thought = (text) => item('reasoning', { summary: [{ type: 'summary_text', text }] });
  const countWith = async (shown) => {
    const { events } = await indexLines(
      prompt('Go'),
      event('agent_reasoning', { text: shown }),
      thought('One.\n\nTwo.'),
    );
    return events().filter(({ kind }) => kind === 'reasoning').length;
  };
  const counts = [];
  for (const shown of ['One. Two.', 'One.\u00a0\u2028Two.\n', 'One. Tow.', 'One.']) counts.push(await countWith(shown));
  expect(counts).toEqual([1, 1, 2, 2]);
});
