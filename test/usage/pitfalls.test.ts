/** Ways in which tallies go wrong, each followed from the files to the report. */
import { cpSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GROUPINGS } from '../../shared/usage-report.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { sessionId, Transcript, usage } from '../support/claude-store.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { costs, spending, startingAt, writeHistory } from './history.ts';

async function reportOf(by, ...transcripts) {
  const home = scratch();
  for (const transcript of transcripts) transcript.save(home);
  return (await indexHome(home)).engine.run('usage', { by });
}

const exchange = (text, total, last) => [codex.prompt(text), codex.reply('Yes'), codex.count(total, last)].flat();

test.each([['req-1'], [''], [undefined]])(
  'copies of a reply with request id %j count once, at the last figure',
  async (requestId) => {
    const session = new Transcript().user('Go');
    for (const output of [3, 3, 800])
      session.reply(`Block ${output}`, { id: 'one', usage: usage(10, output) }, { requestId });
    expect((await reportOf('day', session)).total).toMatchObject({ requests: 1, input: 10, output: 800 });
  },
);

test('a running total that is written again counts once', async () => {
  const again = (minute) => ({ ...codex.count(100, 100), timestamp: `2026-03-09T10:0${minute}:00.000Z` });
  const { engine } = await codex.indexLines(exchange('one', 100, 100), again(1), again(2), exchange('two', 250, 150));
  expect((await engine.run('usage', { by: 'day' })).total).toMatchObject({ requests: 2, input: 250 });
});

test("a fork's restamped history stays with the parent, on its own date", async () => {
  const home = scratch();
  const parent = [codex.meta(), ...exchange('one', 100, 100)];
  const fork = [
    codex.meta({ id: codex.id(200), forked_from_id: codex.THREAD }),
    ...parent,
    ...exchange('two', 150, 50),
  ];
  put(codex.rolloutPath(home), parent);
  put(
    codex.rolloutPath(home, codex.id(200)),
    fork.map((line) => ({ ...line, timestamp: '2026-03-12T10:00:00.000Z' })),
  );
  const { rows } = await commandLine(home).json('usage');
  expect(rows.map(({ key, input }) => [key, input])).toEqual([
    ['2026-03-09', 100],
    ['2026-03-12', 50],
  ]);
});

test('a copy of a file counts once', async () => {
  const home = scratch();
  const file = new Transcript().user('Go').reply('Done', spending(3)).save(home);
  cpSync(file, `${home}/.claude/projects/-moved/${sessionId(1)}.jsonl`);
  const { engine } = await indexHome(home);
  expect((await engine.run('usage', { by: 'day' })).total).toMatchObject({ sessions: 1, costUsd: 3 });
});

test('a session that its harness has deleted still counts', async () => {
  const home = scratch();
  const file = new Transcript().user('Go').reply('Done', spending(3)).save(home);
  const { json, dataDir } = commandLine(home);
  await json('index');
  rmSync(file);
  expect(costs(await json('usage'))).toEqual([['2026-03-02', 3]]);
  const { engine, sessions } = await indexHome(home, { dataDir });
  expect((await engine.run('sessionStore', sessions()[0].id)).contents.pasteTokens.raw).toBeGreaterThan(0);
  expect((await engine.run('harnessStore', 'claude-code')).contentBytes).toBe(0);
});

test('cached tokens that a format counts as input are told apart', async () => {
  const stated = codex.tokens(1000, 50, 800);
  const count = codex.event('token_count', { info: { total_token_usage: stated, last_token_usage: stated } });
  const { engine } = await codex.indexLines(codex.prompt('Go'), count);
  const expected = { input: 200, cacheRead: 800, output: 50, cacheWrite: null, cacheHitRate: 0.8 };
  expect((await engine.run('usage', { by: 'day' })).total).toMatchObject(expected);
});

test('subagents at any depth are credited to their session, and every view has the same sum', async () => {
  const { engine, sessions } = await indexHome(writeHistory());
  const { costliestSessions } = await engine.run('usage', { by: 'day' });
  expect(costliestSessions.map(({ title, costUsd }) => [title, costUsd])).toEqual([
    ['Write the guide', 16],
    ['Add tax', 15],
  ]);
  const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
  expect(sum(sessions().map(({ cost }) => cost.usd))).toBe(31);
  for (const by of GROUPINGS) {
    const { rows, total } = await engine.run('usage', { by });
    expect([by, total.costUsd, sum(rows.map((row) => row.costUsd)), sum(rows.map((row) => row.input))]).toEqual([
      by,
      31,
      31,
      31e6,
    ]);
    for (const { key, costUsd } of rows) {
      const behind = await engine.run('usageSessions', { by, key, limit: 10 });
      expect(sum(behind.map((share) => share.costUsd))).toBe(costUsd);
    }
  }
});

test('cache writes are priced by their lifetime', async () => {
  const writing = (number, day, lifetime) => {
    const session = startingAt(`2026-03-0${day}T12:00Z`, number).user(`Write ${lifetime}`);
    const more = { cache_creation_input_tokens: 1e5, cache_creation: { [`ephemeral_${lifetime}_input_tokens`]: 1e5 } };
    for (let request = 0; request < 10; request++) session.reply('Cached', { usage: usage(0, 0, more) });
    return session;
  };
  const { rows } = await reportOf('day', writing(1, 2, '5m'), writing(2, 4, '1h'));
  expect(rows.map(({ cacheWrite, costUsd }) => [cacheWrite, costUsd])).toEqual([
    [1e6, 3.75],
    [1e6, 6],
  ]);
});

test('a price that changes in mid-week applies from its date on', async () => {
  // OpenAI cut o3 from $10 to $2 on Tuesday 10 June 2025.
  const on = (day) =>
    startingAt(`2025-06-${day}T12:00Z`, Number(day)).user(`Day ${day}`).reply('Done', spending(1, 'o3'));
  const { rows } = await reportOf('week', on('04'), on('09'), on('11'));
  expect(rows.map(({ costUsd }) => costUsd)).toEqual([10, 12]);
});

test('a look-alike model is unpriced, and marks the total as incomplete', async () => {
  const alike = 'claude-haiku-4-5-turbo';
  const report = await reportOf(
    'model',
    new Transcript().user('Go').reply('One', spending(1)).reply('Two', spending(2, alike)),
  );
  expect(costs(report)).toEqual([
    ['claude-haiku-4-5', 1],
    [alike, null],
  ]);
  expect(report.total).toMatchObject({ input: 3e6, costUsd: 1, incomplete: true, unpricedRequests: 1 });
  expect(report.unpricedModels).toEqual([{ model: alike, requests: 1, tokens: 2e6 }]);
});

test.each([
  ['America/Los_Angeles', '2026-01-25T04:08Z', ['2026-01-24 20:00', '2026-01-24', '2026-01-19', '2026-01']],
  ['Asia/Kathmandu', '2026-05-31T18:16Z', ['2026-06-01 00:00', '2026-06-01', '2026-06-01', '2026-06']],
  // The last hour of a day of 25.
  ['America/Los_Angeles', '2026-11-02T07:30Z', ['2026-11-01 23:00', '2026-11-01', '2026-10-26', '2026-11']],
])(
  'in %s, %s belongs to its local hour, day, week and month',
  async (TZ, time, keys) => {
    const home = scratch();
    startingAt(time, 1).user('Go').reply('Done', spending(1)).save(home);
    const { json } = commandLine(home, { env: { TZ } });
    const day = keys[1];
    for (const [at, by] of ['hour', 'day', 'week', 'month'].entries()) {
      expect(costs(await json('usage', '--by', by, '--since', day, '--until', day))).toEqual([[keys[at], 1]]);
    }
    expect((await json('usage', '--since', time.slice(0, 10), '--until', time.slice(0, 10))).rows).toEqual([]);
  },
  60_000,
);
