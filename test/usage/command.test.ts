import { expect, test } from 'vitest';
import { usageCsv } from '../../shared/usage-csv.ts';
import { unpricedNote } from '../../shared/usage-wording.ts';
import { putIn, sessionId, Transcript } from '../support/claude-store.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { costs, HAIKU, spending, startingAt, writeHistory } from './history.ts';

test('groups by day unless told, and says what it leaves out', async () => {
  const { json, run } = commandLine(writeHistory());
  const report = await json('usage');
  expect(costs(report)).toEqual([
    ['2026-03-01', 1],
    ['2026-03-02', 14],
    ['2026-04-10', 16],
  ]);
  expect(report.total).toMatchObject({ sessions: 2, sessionsWithoutTokens: 1, requests: 5, incomplete: false });
  const { stdout } = await run('usage', '--by', 'project');
  expect(stdout).toMatch(/^\/home\/dev\/shop +1 +15,000,000 +0 +0 +0 +0% +\$15\.00$/m);
  expect(stdout).toContain('Left out: 1 session with no tokens recorded.');
  expect(stdout).toMatch(/estimates at API prices.*dated \d{4}-/);
});

test("a branch has the requests made on it, with its subagents'", async () => {
  const { json } = commandLine(writeHistory());
  expect(costs(await json('usage', '--by', 'branch'))).toEqual([
    ['main', 17],
    ['feat/tax', 14],
  ]);
  expect(costs(await json('usage', '--by', 'model', '--branch', 'main', '--project', 'shop'))).toEqual([[HAIKU, 1]]);
});

test.each([
  ['--model haiku', `No session has the model "haiku". Closest: ${HAIKU}.\n`],
  ['--project shpo --csv', 'No session has the project "shpo". Closest: shop, docs.\n'],
  ['--branch tax --json', 'No session has the branch "tax". Closest: feat/tax, main.\n'],
  ['--since 2026-03-02 --until 2026-03-01', 'The range is reversed: --since 2026-03-02 is after --until 2026-03-01.\n'],
  ['--project docs --branch feat/tax --since 2026-03-01 --until 2026-03-01', ''],
])('usage %s is empty, and warns only of a cause', async (flags, stderr) => {
  expect(await commandLine(writeHistory()).run('usage', ...flags.split(' '))).toMatchObject({ status: 0, stderr });
});

test('a session that is named twice counts once, with its subagents', async () => {
  const report = await commandLine(writeHistory()).json('usage', sessionId(1), sessionId(1));
  expect(report.total).toMatchObject({ costUsd: 15, sessions: 1, sessionsWithoutTokens: 0 });
});

test('with nothing recorded, the cost is unknown and not zero', async () => {
  const { json, run } = commandLine(writeHistory());
  expect(await json('usage', sessionId(3))).toMatchObject({
    total: { costUsd: null },
    rows: [],
    checks: [{ verdict: 'no-tokens' }],
  });
  expect((await run('usage', '--by', 'year')).status).toBe(2);
});

test.each([
  ['claude-code', 'codex'],
  ['codex', 'claude-code'],
])('costs by harness stand in one order, when %s is read before %s', async (...harnesses) => {
  const home = scratch();
  const { json } = commandLine(home);
  for (const harness of harnesses) {
    await writeSample(home, harness, [
      { kind: 'prompt', text: 'Hello' },
      { kind: 'reply', text: 'Hi' },
    ]);
    await json('list');
  }
  const [row] = (await json('usage', '--by', 'month')).rows;
  expect(Object.keys(row.costByHarness)).toEqual(['claude-code', 'codex']);
});

test('a list and a session say when their figures leave out subagents', async () => {
  const { run } = commandLine(writeHistory());
  const notes = async (...args) => Object.values(await run(...args)).join('\n');
  expect(await notes('list')).toContain('leave out subagents');
  expect(await notes('list', '--all')).not.toContain('leave out subagents');
  expect(await notes('list', '--project', 'docs')).not.toContain('leave out subagents');
  expect(await notes('show', sessionId(1))).toContain('$3.00 at API prices · subagents not counted');
  expect(await notes('show', sessionId(2))).not.toContain('subagents');
});

test('days can be counted back from today', async () => {
  const home = scratch();
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  for (const days of [4, 10, 20]) startingAt(daysAgo(days), days).user('Go').reply('Gone', spending(days)).save(home);
  const { json } = commandLine(home);
  const cost = async (...args) => (await json('usage', ...args)).total.costUsd;
  expect([await cost('--since', '2w', '--until', '7d'), await cost('--until', 'yesterday')]).toEqual([10, 34]);
});

test.each([
  [['a', null], 'a or an unnamed model'],
  [[...'abcdefg'], 'a, b, c, d, e or 2 more'],
])('unpriced models are named one by one: %j', (models, named) => {
  const report = { total: { unpricedRequests: 9 }, unpricedModels: models.map((model) => ({ model })) };
  expect(unpricedNote(report)).toContain(`no price for ${named} (9 requests)`);
});

test('CSV has a row for each group', async () => {
  const { stdout } = await commandLine(writeHistory()).run('usage', '--by', 'month', '--csv');
  expect(stdout.split('\r\n')).toEqual([
    '\ufeffmonth,sessions,requests,input_tokens,output_tokens,cache_read_tokens,cache_write_tokens,estimated_cost_usd,unpriced_requests,recorded_cost_usd,uncounted_sums',
    '2026-03,1,4,15000000,0,0,0,15,0,,0',
    '2026-04,1,1,16000000,0,0,0,16,0,,0',
    '',
  ]);
});

test.each([
  ['=1+1', "'=1+1"],
  ['\t@SUM(A1)', "' @SUM(A1)"],
  ['\r-2', "'-2"],
  ['a;+b', `"a;'+b"`],
  ['say "hi",\nthen', '"say ""hi"", then"'],
  ['功能/评审', '功能/评审'],
])('in CSV, the name %j stays text', async (key, cell) => {
  const row = {
    key,
    sessions: 1,
    requests: 1,
    input: 1,
    output: 1,
    cacheRead: null,
    cacheWrite: null,
    costUsd: null,
    unpricedRequests: 1,
    recordedCostUsd: null,
    uncountedSums: 0,
  };
  expect(usageCsv({ by: 'branch', rows: [row] }).split('\r\n')[1]).toBe(`${cell},1,1,1,1,,,,1,,0`);
});

async function indexHouseModel() {
  const home = scratch();
  const session = new Transcript().user('Go').reply('Done', spending(1, 'house-1'));
  session.save(home);
  const indexed = await indexHome(home);
  const cost = async () => [
    (await indexed.engine.run('usage', { by: 'day' })).total.costUsd,
    indexed.sessions()[0].cost.usd,
  ];
  return { ...indexed, cost, grow: () => session.reply('More', spending(1, 'house-1')).save(home) };
}

test('a price, an alias and their removal apply without reading a store again', async () => {
  const { engine, cost, refresh } = await indexHouseModel();
  const { bytesRead } = engine.indexer;
  for (const [rule, usd] of [
    [{ input: 7, output: 9 }, 7],
    [{ alias: HAIKU }, 1],
    [null, null],
  ]) {
    await engine.run('setPrice', { model: 'house-1', rule });
    expect(await cost()).toEqual([usd, usd]);
  }
  await expect(engine.run('setPrice', { model: 'house-1', rule: { alias: 'house-2' } })).rejects.toThrow(
    '"house-2" has no price',
  );
  const { version } = engine;
  await refresh();
  expect([engine.indexer.bytesRead, engine.version, engine.context.settings().prices]).toEqual([
    bytesRead,
    version,
    {},
  ]);
});

test('a price written into settings.json applies to old and new requests, and a wrong one is named', async () => {
  const { dataDir, cost, refresh, grow } = await indexHouseModel();
  putIn(dataDir, 'settings.json', { prices: { 'house-1': { input: 5, output: 5 } } });
  grow();
  await refresh();
  expect(await cost()).toEqual([10, 10]);
  putIn(dataDir, 'settings.json', { prices: { 'house-1': { input: 'five' } } });
  await expect(refresh()).rejects.toThrow(/settings\.json.*prices\.house-1/);
});

test('costs from another release of the table are worked out again', async () => {
  const { db, engine, refresh } = await indexHome(writeHistory());
  db.exec(`UPDATE requests SET cost = 99; UPDATE pricings SET stamp = replace(stamp, '"0.', '"older 0.')`);
  await refresh();
  expect((await engine.run('usage', { by: 'day' })).total.costUsd).toBe(31);
});
