import { expect, test } from 'vitest';
import { requestSteps } from '../../main/index/usage/requests.ts';
import { describeVerdict, formatRequests } from '../../shared/usage-wording.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { MODEL, Transcript, usage } from '../support/claude-store.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { HAIKU, writeHistory } from './history.ts';

async function open(transcript) {
  const home = scratch();
  transcript.save(home);
  return indexHome(home);
}

const usageOf = ({ engine, sessions }) => engine.run('usageOfSession', sessions()[0].id);
const exchange = (text, total, last) => [codex.prompt(text), codex.reply('Yes'), codex.count(total, last)].flat();

test('subagents are itemised, and count in the turn that started them', async () => {
  const { own, report, subagents, costliestTurns } = await usageOf(await indexHome(writeHistory()));
  expect([own.costUsd, report.total.costUsd]).toEqual([3, 15]);
  expect(subagents.map(({ title, costUsd }) => [title, costUsd]).sort()).toEqual([
    ['Find the rates', 4],
    ['Review', 8],
  ]);
  expect(costliestTurns.map(({ prompt, costUsd }) => [prompt, costUsd])).toEqual([
    ['Now build it', 14],
    ['Add tax', 1],
  ]);
});

test('a stated total adds up, or differs for a known reason', async () => {
  const same = await usageOf(await codex.indexLines(exchange('one', 100, 100), exchange('two', 250, 150)));
  expect(same.check).toMatchObject({ verdict: 'adds-up', difference: 0, stated: { input: 250 }, reasons: [] });
  const restarted = await usageOf(await codex.indexLines(exchange('one', 100, 100), exchange('two', 40, 40)));
  expect(restarted.check).toMatchObject({
    verdict: 'differs',
    difference: 100,
    reasons: [expect.stringContaining('resumed')],
  });
});

test('tokens that are known only from the stated total are not passed off as checked', async () => {
  const { check } = await usageOf(
    await open(
      new Transcript()
        .user('Go')
        .reply('Done')
        .counted({ [MODEL]: [40, 5] }),
    ),
  );
  expect(check).toMatchObject({
    verdict: 'adds-up',
    reasons: [expect.stringMatching(/^30 of these tokens .* not checked/)],
  });
  const onlySum = await usageOf(await open(new Transcript().user('Go').counted({ [MODEL]: [40, 5] })));
  expect(onlySum.check.verdict).toBe('partial');
  expect(formatRequests(onlySum.report.total)).toBe('1+');
});

test("one request's caveat is counted, and no check is claimed without a total", async () => {
  const transcript = new Transcript()
    .user('Go')
    .reply('One')
    .reply('Two')
    .reply('Cut', { stop_reason: null, usage: usage(10, 1) });
  const { check } = await usageOf(await open(transcript));
  expect([describeVerdict(check), ...check.reasons]).toEqual([
    'not checked',
    'There is no total of tokens to check against.',
    expect.stringMatching(/^For 1 of 3 requests: /),
  ]);
});

test.each([
  ['no-total', new Transcript().user('Go').reply('Done')],
  ['partial', new Transcript().user('Go').reply('Cut short', { stop_reason: null, usage: usage(10, 1) })],
  ['no-tokens', new Transcript().user('Go')],
])('without a stated total: %s', async (verdict, transcript) => {
  expect((await usageOf(await open(transcript))).check.verdict).toBe(verdict);
});

test("a tool's output is paid for in each request until a compaction, which the steps mark", async () => {
  const sent = { model: HAIKU, usage: usage(50_000, 0) };
  const indexed = await open(
    new Transcript()
      .user('Go')
      .call('t1', 'Bash', { command: 'cat big.log' })
      .result('t1', 'x'.repeat(40_000))
      .reply('One', sent)
      .reply('Two', sent)
      .line('system', { subtype: 'compact_boundary', compactMetadata: { trigger: 'auto' } })
      .user('A summary', { isCompactSummary: true })
      .reply('Three', sent),
  );
  const [output] = await indexed.engine.run('outputCosts', indexed.sessions()[0].id);
  expect(output).toEqual({
    seq: 1,
    tool: 'Bash',
    subject: 'cat big.log',
    tokens: 10_000,
    timesSent: 2,
    costUsd: expect.closeTo(0.02, 9),
  });
  expect((await usageOf(indexed)).steps.map(({ afterCompaction }) => afterCompaction)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

test('thinning a long session keeps its peak and its cost', () => {
  const requests = Array.from({ length: 1001 }, (_, seq) => ({
    seq,
    input: seq === 333 ? 9000 : 10,
    output: 1,
    cacheRead: 0,
    cacheWrite: 0,
    costUsd: 1,
  }));
  const steps = requestSteps(requests, []);
  expect(steps.length).toBeLessThanOrEqual(240);
  expect(Math.max(...steps.map(({ context }) => context))).toBe(9000);
  expect(steps.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBe(1001);
});
