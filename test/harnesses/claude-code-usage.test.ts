import { describe, expect, test } from 'vitest';
import { outline, scratchStore } from '../support/claude-reading.ts';
import { MODEL, PROJECT, START, sessionId, subagent, Transcript, usage } from '../support/claude-store.ts';
import { indexHome } from '../support/indexed.ts';

const SIDE = `${PROJECT}/${sessionId(1)}`;

async function read(...transcripts: Transcript[]) {
  const store = scratchStore();
  for (const transcript of transcripts) transcript.save(store.home);
  const { session } = await store.read();
  return transcripts.map(({ id }) => session(id));
}

/** Input and output of each session. */
async function tokens(...transcripts: Transcript[]) {
  return (await read(...transcripts)).map(({ usage }) => [usage?.input, usage?.output]);
}

function oneTurn(): Transcript {
  return new Transcript().user('Go').reply('Done', { usage: usage(100, 10) });
}

describe('responses', () => {
  test('the lines of one response count once, with the largest figures, even without a request id', async () => {
    const cached = { cache_read_input_tokens: 800, cache_creation_input_tokens: 50 };
    const [session] = await read(
      new Transcript()
        .block({ type: 'thinking', thinking: '' }, { id: 'm', usage: usage(200, 3, cached) }, { requestId: '' })
        .reply('Done', { id: 'm', usage: usage(200, 800, cached) }),
    );
    expect(session?.usage).toEqual({ input: 200, output: 800, cacheRead: 800, cacheWrite: 50 });
    expect(session && outline(session)).toEqual(['reply: Done']);
  });

  test('counts written as text are read, and one that is no number is a problem, not a silent zero', async () => {
    const store = scratchStore();
    const path = new Transcript()
      .reply('One', { usage: usage(0, 0, { input_tokens: '12', output_tokens: '3' }) })
      .reply('Two', { usage: usage(0, 4, { input_tokens: 'n/a' }) })
      .save(store.home);
    expect(await store.read()).toMatchObject({
      sessions: [{ usage: { input: 12, output: 7 } }],
      problems: [{ path, line: 2, message: expect.stringMatching(/not a number/) }],
    });
  });

  test('an output count that was never completed has a caveat', async () => {
    const store = scratchStore();
    new Transcript()
      .reply('Start', { id: 'finished', usage: usage(9, 1) })
      .reply('End', { id: 'finished', usage: usage(9, 40), stop_reason: 'end_turn' })
      .reply('Print mode', { id: 'unfinished', usage: usage(9, 1), stop_reason: null })
      .save(store.home);
    const { db } = await indexHome(store.home);
    expect(db.prepare('SELECT key FROM requests WHERE caveat IS NOT NULL').all()).toEqual([{ key: 'unfinished' }]);
  });

  test('cache writes are priced by their lifetime', async () => {
    const writing = (number: number, hour: number) =>
      new Transcript(number).reply('Done', {
        usage: usage(0, 0, {
          cache_creation_input_tokens: 100_000,
          cache_creation: { ephemeral_1h_input_tokens: hour },
        }),
      });
    const sessions = await read(writing(1, 0), writing(2, 100_000));
    expect(sessions.map(({ cost }) => cost.usd)).toEqual([expect.closeTo(0.375), expect.closeTo(0.6)]);
  });
});

describe('side requests', () => {
  test('they are what is left of the last count, which is often written twice', async () => {
    const transcript = oneTurn()
      .counted({ [MODEL]: [100, 10] })
      .counted({ [MODEL]: [100, 10] })
      .user('More')
      .reply('Done', { usage: usage(100, 10) })
      .counted({ [MODEL]: [200, 20], 'claude-haiku-4-5': [50, 5] });
    const [session] = await read(transcript);
    expect(session).toMatchObject({
      usage: { input: 250, output: 25 },
      models: [MODEL, 'claude-haiku-4-5'],
      facts: { statedTotal: { tokens: { input: 250, output: 25 } } },
    });
  });

  test('responses after the last count do not come off it', async () => {
    const killed = oneTurn()
      .counted({ [MODEL]: [130, 13] })
      .user('More')
      .reply('Done', { usage: usage(100, 10) });
    expect(await tokens(killed)).toEqual([[230, 23]]);
  });

  test.each([`${MODEL}[1m]`, `us.anthropic.${MODEL}-20250929-v1:0`, 'my-alias'])(
    'a count that names the model %s doubles nothing',
    async (name) => {
      expect(await tokens(oneTurn().counted({ [name]: [130, 13] }))).toEqual([[130, 13]]);
    },
  );

  test("a subagent's tokens come off the count, also when its file is read later", async () => {
    const store = scratchStore();
    oneTurn()
      .counted({ [MODEL]: [170, 17] })
      .save(store.home);
    await store.read();
    subagent('a1')
      .user('Look')
      .reply('Found', { usage: usage(70, 7) })
      .save(store.home, `${SIDE}/subagents/agent-a1.jsonl`);
    const { session } = await store.read();
    expect([session(sessionId(1)).usage?.input, session('a1').usage?.input]).toEqual([100, 70]);
  });

  test('a logged summary request counts once, with a count or without', async () => {
    const store = scratchStore();
    const transcript = oneTurn();
    transcript.save(store.home);
    subagent('model-calls')
      .attachment({ type: 'model_call', sent: { model: MODEL } })
      .attachment({ type: 'model_call', came: { requestId: 'r', usage: usage(40, 4) } })
      .save(store.home, `${SIDE}/subagents/model-calls/calls.jsonl.record`);
    expect((await store.read()).sessions.map(({ usage }) => usage?.input)).toEqual([140]);
    transcript.counted({ [MODEL]: [140, 14] }).save(store.home);
    expect((await store.read()).sessions.map(({ usage }) => usage?.input)).toEqual([140]);
  });
});

describe('forks', () => {
  const byRequest = (line: Record<string, unknown>) =>
    line.type === 'assistant' ? { requestSessionId: sessionId(1) } : {};
  const goOn = (fork: Transcript) => fork.user('Other way').reply('Fine', { usage: usage(50, 5) });

  test.each([
    ['/branch', () => ({ forkedFrom: { sessionId: sessionId(1) } })],
    ['--fork-session', byRequest],
    ['a resume in early 1.0', () => ({ sessionId: sessionId(1) })],
    ['shared lines alone', () => ({})],
  ])('one made by %s inherits, and pays only for its own', async (_name, mark) => {
    const first = oneTurn();
    const [fork, parent] = await read(goOn(first.fork(2, mark)), first);
    expect(fork).toMatchObject({ parentId: parent?.id, relation: 'fork', title: 'Other way', usage: { input: 50 } });
    expect(fork?.timeline.map(({ inherited }) => inherited === true)).toEqual([true, true, false, false]);
    expect(parent).toMatchObject({ parentId: null, usage: { input: 100 } });
  });

  test('without its parent, a fork owns the copied history', async () => {
    expect(await tokens(goOn(oneTurn().fork(2, byRequest)))).toEqual([[150, 15]]);
  });

  test("a count that is carried on leaves the parent's side requests with the parent", async () => {
    const parent = oneTurn().counted({ [MODEL]: [120, 12] });
    const fork = goOn(parent.fork(2, byRequest)).counted({ [MODEL]: [200, 20] }, START);
    expect(await tokens(parent, fork)).toEqual([
      [120, 12],
      [80, 8],
    ]);
  });

  test("the parent's subagents are not taken for the fork's side requests", async () => {
    const store = scratchStore();
    const parent = new Transcript().user('Go').call('a', 'Agent', { prompt: 'Look' }).result('a', 'Found');
    parent.counted({ [MODEL]: [910, 95] }).save(store.home);
    subagent('a1')
      .user('Look')
      .reply('Found', { usage: usage(900, 90) })
      .save(store.home, `${SIDE}/subagents/agent-a1.jsonl`);
    goOn(parent.fork(2, byRequest))
      .counted({ [MODEL]: [960, 100] }, START)
      .save(store.home);
    const fork = (await store.read()).session(sessionId(2));
    expect(fork.usage).toMatchObject({ input: 50, output: 5 });
    expect(fork.facts.statedTotal?.knownDifference).toMatch(/forked from/);
  });
});
