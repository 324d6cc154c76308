import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compress } from '@mongodb-js/zstd';
import { describe, expect, test } from 'vitest';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import {
  assistant,
  call,
  completed,
  count,
  done,
  event,
  id,
  indexLines,
  indexPaginated,
  indexThreads,
  item,
  line,
  meta,
  output,
  paginated,
  prompt,
  reply,
  rolloutPath,
  THREAD,
  TIME,
  tokens,
  turn,
  usageRecord,
  user,
} from './codex-lines.ts';

const withCopies = (events) => events.map((each) => `${gist(each)} ×${each.copies}`);
const IMAGE = `data:image/png;base64,${'QUJD'.repeat(500)}`;

describe('finding rollouts', () => {
  test('a thread keeps its id when it is archived and then compressed', async () => {
    const { home, session, sessions, refresh, gists } = await indexLines(prompt('Hello'));
    const before = session().id;
    const archived = rolloutPath(home, THREAD, 'archived_sessions');
    mkdirSync(dirname(archived));
    renameSync(rolloutPath(home), archived);
    await refresh();
    put(`${archived}.zst`, await compress(readFileSync(archived)));
    rmSync(archived);
    await refresh();
    expect(sessions().map((each) => [each.id, each.sourceGone])).toEqual([[before, false]]);
    expect(gists()).toEqual(['prompt: Hello']);
  });

  test('the plain file wins over a compressed one, and CODEX_HOME is honoured', async () => {
    const elsewhere = scratch();
    const path = put(rolloutPath(elsewhere), [meta(), ...prompt('Old')]);
    put(`${path}.zst`, await compress(readFileSync(path)));
    put(path, [meta(), ...prompt('New')]);
    const { events } = await indexHome(scratch(), { storeEnv: { CODEX_HOME: join(elsewhere, '.codex') } });
    expect(events().map(gist)).toEqual(['prompt: New']);
  });

  test('the last name in the session index is the title, and the prompt history adds nothing', async () => {
    const { home, session, refresh, gists } = await indexLines(prompt('Hello'));
    expect(session().title).toBe('Hello');
    const names = [
      [THREAD, 'First'],
      [THREAD, 'Second'],
      [id(7), 'Another'],
    ];
    put(
      join(home, '.codex/session_index.jsonl'),
      names.map(([thread, name]) => ({ id: thread, thread_name: name })),
    );
    put(join(home, '.codex/history.jsonl'), [{ session_id: THREAD, ts: 1, text: 'Hello' }]);
    await refresh();
    expect([session().title, gists()]).toEqual(['Second', ['prompt: Hello']]);
  });

  test('a stray file is adopted by its first line', () => {
    const adopt = (first) => {
      const path = put(join(scratch(), 'copy.jsonl'), [first]);
      return harnessNamed('codex-cli').adopt(path, readFileSync(path, 'utf8'), new Scanner()).length;
    };
    expect([meta(), { id: THREAD, timestamp: TIME, instructions: null }, { type: 'user' }].map(adopt)).toEqual([
      1, 1, 0,
    ]);
  });
});

describe('messages', () => {
  test('the oldest files have bare items, and name their folder only to the model', async () => {
    const bare = [
      user('<environment_context>\nCurrent working directory: /work/old café\n</environment_context>'),
      user('List the files'),
      call('c', 'shell', { command: ['ls', 'my docs'] }),
      output('c', { content: JSON.stringify({ output: 'no', metadata: { exit_code: 2 } }) }),
      assistant('None.'),
    ].flatMap(({ payload }) => [{ record_type: 'state' }, payload]);
    const { session, gists, problems } = await indexThreads({
      [THREAD]: [{ id: THREAD, timestamp: TIME, instructions: 'Be brief' }, bare],
    });
    expect(gists().slice(1)).toEqual(['prompt: List the files', "shell ls 'my docs' failed", 'reply: None.']);
    expect(session()).toMatchObject({ cwd: '/work/old café', startedAt: TIME, usage: null, models: [] });
    expect(problems()).toEqual([]);
  });

  test('copies are tied, and words that are said twice stay two events', async () => {
    const exchange = [
      prompt('continue'),
      event('agent_message', { message: 'OK' }),
      count(1, 1),
      assistant('OK'),
      done('OK'),
    ].flat();
    const { events } = await indexLines(exchange, exchange);
    expect(withCopies(events())).toEqual([
      'prompt: continue ×2',
      'reply: OK ×3',
      'prompt: continue ×2',
      'reply: OK ×3',
    ]);
  });

  test('a reply is tied by its id where the copies differ, and reasoning part by part', async () => {
    const { events } = await indexPaginated(
      completed('Reasoning', { id: 'r', summary_text: ['One', 'Two'] }),
      completed('AgentMessage', { id: 'm', content: [{ type: 'Text', text: 'Here:' }] }),
      item('reasoning', { id: 'r', summary: [{ text: 'One' }, { text: 'Two' }], encrypted_content: 'gAAAAAx' }),
      item('reasoning', { summary: [], encrypted_content: 'gAAAAAy' }),
      item('message', { id: 'm', role: 'assistant', content: [{ text: 'Here: the plan' }] }),
    );
    expect(withCopies(events())).toEqual(['reasoning: One ×2', 'reasoning: Two ×2', 'reply: Here: the plan ×2']);
  });

  test('injected text is context, and AGENTS.md is an anchor', async () => {
    const { events } = await indexLines(
      item('message', {
        role: 'developer',
        content: [{ text: '<permissions instructions>x</permissions instructions>' }],
      }),
      user(
        '# AGENTS.md instructions for /work\n\n<INSTRUCTIONS>\nUse tabs.\n</INSTRUCTIONS>',
        '<environment_context>e</environment_context>',
      ),
      ['user_instructions', 'turn_aborted', 'subagent_notification', 'skill', 'not_yet_invented'].map((tag) =>
        user(`<${tag}>x</${tag}>`),
      ),
      user('<user_shell_command>\n<command>\nls\n</command>\n<result>\na.txt\n</result>\n</user_shell_command>'),
      prompt('Go'),
    );
    expect(events().map(({ kind, label, text, anchor }) => [kind, label, text, anchor ?? false])).toEqual([
      ['context', 'AGENTS.md', 'Use tabs.', true],
      ['context', 'Environment', 'e', false],
      ['context', 'AGENTS.md', 'x', true],
      ['context', 'Turn aborted', 'x', false],
      ['context', 'Subagent notification', 'x', false],
      ['context', 'Skill', 'x', false],
      ['context', 'Injected context', 'x', false],
      ['notice', 'Shell command', '$ ls\na.txt', false],
      ['prompt', undefined, 'Go', false],
    ]);
  });

  test('a display copy or a label decides what was typed, whatever the text looks like', async () => {
    const labelled = (text, kind) =>
      line('response_item', {
        ...user(text).payload,
        internal_chat_message_metadata_passthrough: { content_item_kinds: [kind] },
      });
    const { gists } = await indexLines(
      prompt('<skill>mine</skill>'),
      user('Warning: too many processes'),
      reply('Noted'),
      labelled('Plain words', 'goals.reminder'),
      labelled('<skill>also mine</skill>', 'user.text'),
      prompt('# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nFix it'),
    );
    expect(gists()).toEqual([
      'prompt: <skill>mine</skill>',
      'context: Warning: too many processes',
      'reply: Noted',
      'context: Plain words',
      'prompt: <skill>also mine</skill>',
      'context: # Context from my IDE setup:\n\n## Active file: a.ts',
      'prompt: Fix it',
    ]);
  });

  test('image bytes stay out of every event', async () => {
    const image = { type: 'input_image', image_url: IMAGE };
    const message = user('<image name=[Image #1]>', image, '</image>', 'Look');
    const { events } = await indexLines(
      message,
      event('user_message', { message: 'Look', images: [IMAGE] }),
      call('a', 'view_image', { path: 'a.png' }),
      output('a', [image]),
      call('b', 'mcp__browser__shot', { compare: IMAGE }),
      output('b', JSON.stringify([{ type: 'image', data: 'QUJD'.repeat(500), mimeType: 'image/png' }])),
      item('image_generation_call', { status: 'completed', result: 'QUJD'.repeat(500) }),
      line('compacted', { message: '', replacement_history: [message.payload, { type: 'compaction' }] }),
    );
    expect(events().map(({ text, images }) => [text, images?.length ?? 0])).toEqual([
      ['Look', 1],
      ['', 1],
      ['[image]', 0],
      ['', 1],
      ['', 0],
    ]);
    expect(JSON.stringify(events())).not.toContain('QUJDQUJD');
  });

  test('a broken line and an unknown type cost only themselves', async () => {
    const { home, refresh, gists, problems, report } = await indexLines(
      prompt('a\u2028b'),
      line('novel', {}),
      event('novel'),
      completed('Novel'),
      item('constructor'),
    );
    appendFileSync(rolloutPath(home), `{"type":\n[1]\n${JSON.stringify(assistant('Still here'))}\n`);
    await refresh();
    expect(gists()).toEqual(['prompt: a\u2028b', 'reply: Still here']);
    expect(problems().map((problem) => problem.line)).toEqual([8, 9]);
    expect(Object.fromEntries(report().unknown)).toEqual({
      novel: 1,
      'event_msg/novel': 1,
      'event_msg/item_completed/Novel': 1,
      'response_item/constructor': 1,
    });
  });
});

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
    const page = (from, lines) =>
      paginated([meta({ history_base: { thread_id: THREAD, end_ordinal_exclusive: from } }), lines], from);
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
