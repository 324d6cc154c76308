import { describe, expect, test } from 'vitest';
import { decoder } from '../../main/harnesses/codex/decoder.ts';
import {
  assistant,
  call,
  count,
  done,
  estimate,
  event,
  id,
  indexLines,
  item,
  line,
  prompt,
  reply,
  tokens,
  turn,
  usageRecord,
  user,
} from './codex-lines.ts';

const LEAD_IN = 'Another language model started to solve it:\n';
const NEWEST = { prompts: { newestTokens: 20_000 } };

describe('tokens', () => {
  const overflow = event('token_count', {
    info: {
      total_token_usage: { ...tokens(0), total_tokens: 1000 },
      last_token_usage: { ...tokens(0), total_tokens: 900 },
    },
  });

  test.each([
    [
      'a total that is written again',
      [event('token_count', { info: null }), count(100, 100), count(100, 100), count(100, 100), count(250, 150)],
      250,
      undefined,
    ],
    ['two requests of one size', [count(100, 100), count(200, 100)], 200, undefined],
    ['the estimate after a compaction', [count(100, 100), estimate(100, 40), count(150, 50)], 150, undefined],
    ['a total that restarts', [count(100, 100), count(30, 30)], 130, /resumed/],
    ['an overflow', [count(100, 100), overflow, count(30, 30)], 130, /overflowed/],
    [
      'records and their counts',
      [
        usageRecord('a', tokens(100)),
        usageRecord('a', tokens(100)),
        count(100, 100),
        usageRecord('b', tokens(100)),
        count(200, 100),
      ],
      200,
      undefined,
    ],
    [
      'a record that no count follows',
      [usageRecord('a', tokens(100)), count(100, 100), usageRecord('b', tokens(7))],
      107,
      /misses a request/,
    ],
    [
      "another thread's record",
      [usageRecord('a', tokens(100)), count(100, 100), usageRecord('b', tokens(7), id(9))],
      100,
      undefined,
    ],
    [
      'releases that take turns',
      [
        count(10, 10),
        turn(101),
        count(10, 10),
        usageRecord('a', tokens(20)),
        count(30, 20),
        turn(102),
        count(30, 20),
        count(70, 40),
      ],
      70,
      undefined,
    ],
  ])('%s', async (_, lines, input, difference) => {
    const { usage, facts } = (await indexLines(prompt('Go'), lines)).session();
    expect([usage.input, facts.statedTotal.knownDifference]).toEqual([
      input,
      difference && expect.stringMatching(difference),
    ]);
  });

  test('cached tokens are taken out of the input, and absent cache writes are unknown', async () => {
    const usageOf = async (usage) => (await indexLines(prompt('Go'), usageRecord('a', usage))).session().usage;
    expect(await usageOf(tokens(1000, 50, 800))).toEqual({ input: 200, output: 50, cacheRead: 800, cacheWrite: null });
    expect(await usageOf({ ...tokens(1000, 50, 800), cache_write_input_tokens: 150 })).toEqual({
      input: 50,
      output: 50,
      cacheRead: 800,
      cacheWrite: 150,
    });
  });

  test('a count that is no number is reported, not taken for zero', async () => {
    const { session, problems } = await indexLines(
      prompt('Go'),
      usageRecord('a', { ...tokens(10), cached_input_tokens: 'n/a' }),
    );
    expect([session().usage, problems().map((problem) => problem.line)]).toEqual([null, [4]]);
  });

  test('a rate limit stands until the model answers', async () => {
    const full = event('token_count', {
      info: null,
      rate_limits: {
        primary: { used_percent: 100, resets_at: 1_800_000_000 },
        secondary: { used_percent: 40, resets_at: 1_900_000_000 },
      },
    });
    expect((await indexLines(turn(101), prompt('Go'), full)).session().facts).toMatchObject({
      contextWindow: 1000,
      rateLimit: { resetsAt: 1_800_000_000_000 },
    });
    expect((await indexLines(prompt('Go'), full, reply('Yes'))).session().facts.rateLimit).toBeNull();
  });
});

describe('compactions', () => {
  const history = (...items) => [
    user('Rule').payload,
    user('<environment_context>e</environment_context>').payload,
    ...items,
  ];
  const local = line('compacted', {
    message: `${LEAD_IN}Gist`,
    replacement_history: history(user(`${LEAD_IN}Gist`).payload),
    retained_context: { assistant_messages: [{ text: 'Fine' }] },
  });
  const request = user('You are performing a CONTEXT CHECKPOINT COMPACTION. Sum up.');

  test.each([
    [
      'local',
      [assistant('Gist', { metadata: { compaction_output: true } }), local],
      'Gist',
      'readable',
      { texts: ['Rule'] },
    ],
    ['local with an unmarked answer', [assistant('Gist'), local], 'Gist', 'readable', { texts: ['Rule'] }],
    [
      'remote',
      [line('compacted', { message: '', replacement_history: history({ type: 'compaction' }) })],
      '',
      'encrypted',
      { texts: ['Rule'] },
    ],
    [
      'without its history',
      [line('compacted', { message: `${LEAD_IN}Gist` }), user(`${LEAD_IN}Gist`), event('context_compacted')],
      'Gist',
      'readable',
      NEWEST,
    ],
    [
      'with a bare summary',
      [line('compacted', { message: 'Gist\nMore' }), event('agent_message', { message: 'Compact task completed' })],
      'Gist\nMore',
      'readable',
      NEWEST,
    ],
    ['as a stored request and its answer', [request, ...reply('Gist')], 'Gist', 'readable', NEWEST],
    ['as a stored request and a record', [request, ...reply('Gist'), local], 'Gist', 'readable', { texts: ['Rule'] }],
    [
      'as a checkpoint message',
      reply('**CONTEXT CHECKPOINT** Gist'),
      '**CONTEXT CHECKPOINT** Gist',
      'readable',
      NEWEST,
    ],
    ['as an item on its own', [item('compaction', { encrypted_content: 'gAAAAAx' })], '', 'encrypted', {}],
  ])('%s', async (_, lines, text, summary, kept) => {
    const { gists, events } = await indexLines(prompt('Rule'), reply('Fine'), lines, prompt('Next'));
    expect(gists()).toEqual(['prompt: Rule', 'reply: Fine', `compaction: ${text}`, 'prompt: Next']);
    expect(events()[2].compaction).toEqual({ summary, kept, trigger: null, tokensBefore: null, tokensAfter: null });
  });

  test('a summary that never replaced the history is no compaction', async () => {
    const { gists } = await indexLines(prompt('Rule'), assistant('Gist', { metadata: { compaction_output: true } }));
    expect(gists()).toEqual(['prompt: Rule', 'notice: Gist']);
  });

  test('the trigger and the sizes come from the lines around it', async () => {
    const { events } = await indexLines(
      [turn(101), ...prompt('Rule'), count(900, 900), local, estimate(900, 50), done()],
      [turn(102), estimate(900, 50), estimate(900, 40), local, done()],
      [turn(103), local, estimate(900, 30), ...prompt('Next')],
    );
    const [rule, ...rest] = events();
    expect(
      rest.slice(0, 3).map(({ compaction }) => [compaction.trigger, compaction.tokensBefore, compaction.tokensAfter]),
    ).toEqual([
      ['auto', 900, 50],
      ['manual', 50, 40],
      ['auto', 40, 30],
    ]);
    expect(rule.copies).toBe(5);
  });
});

test('the state stays small however long the thread is', () => {
  const session = new Proxy({}, { get: () => () => undefined });
  const state = decoder.start({ thread: id(100) });
  for (let n = 0; n < 1000; n++) {
    const text = `${n} ${'word '.repeat(200)}`;
    for (const value of [...prompt(text), assistant(text), call(`c${n}`, 'exec_command', { cmd: text })]) {
      decoder.record(state, { ref: { part: 'rollout', bytes: 0 }, value }, { session: () => session });
    }
  }
  expect(JSON.stringify(state)).not.toContain('word');
  expect(JSON.stringify(state).length).toBeLessThan(20_000);
});

test("a stop hook's request is context, and its display copy is no unknown record", async () => {
  const { events, report } = await indexLines(
    prompt('Go'),
    user('<hook_prompt hook_run_id="stop:3:/home/dev/.codex/hooks.json">Run the tests.</hook_prompt>'),
    event('item_completed', { item: { type: 'HookPrompt', fragments: [{ text: 'Run the tests.' }] } }),
  );
  expect(events().slice(1)).toMatchObject([{ kind: 'context', label: 'Hook', text: 'Run the tests.' }]);
  expect(report().unknown).toEqual([]);
});
