import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { latestSessionsOf, sessionByPrefix } from '../../main/index/query/sessions.ts';
import { readJob } from '../../main/index/source-rows.ts';
import { usageReport } from '../../main/index/usage/report.ts';
import { commandLine } from '../support/cli.ts';
import { gist, indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

const STEPS = [
  { kind: 'prompt', text: 'Plot the tides' },
  { kind: 'reply', text: 'Plotted' },
];

test.each([
  ['antigravity', ''],
  ['antigravity', 'no database'.repeat(100)],
  ['cursor-cli', ''],
])('%s: a session is shown from its copy while its database is ruined (%#)', async (harness, ruin) => {
  const home = scratch();
  await writeSample(home, harness, STEPS);
  const first = await indexHome(home);
  await first.archive();
  const [session] = first.sessions();
  const said = first.events().map(gist);
  const files = readJob(first.db, session.source).source.parts.map(({ path }) => [path, readFileSync(path)]);
  const shown = (indexed) => indexed.sessions().map((each) => [each.sourceGone, indexed.events(each).map(gist)]);

  for (const [path] of files) writeFileSync(path, ruin);
  await first.archive();
  expect(shown(first)).toEqual([[true, said]]);
  await first.engine.close();
  deleteIndex(first.dataDir);
  const rebuilt = await indexHome(home, { dataDir: first.dataDir });
  expect(shown(rebuilt)).toEqual([[true, said]]);

  for (const [path, bytes] of files) writeFileSync(path, bytes);
  await rebuilt.archive();
  expect(shown(rebuilt)).toEqual([[false, said]]);
});

test("emptying Cursor's mirror of a chat leaves no version, unless the chat is gone from the database", async () => {
  for (const [hasChat, relations] of [
    [true, [null]],
    [false, ['version']],
  ]) {
    const home = scratch();
    await writeSample(home, 'cursor', STEPS);
    const mirror = readdirSync(home, { recursive: true }).find((path) => path.endsWith('.jsonl'));
    if (!hasChat)
      for (const name of readdirSync(home)) if (name !== '.cursor') rmSync(join(home, name), { recursive: true });
    const indexed = await indexHome(home);
    await indexed.archive();
    put(join(home, mirror), '');
    await indexed.archive();
    expect(indexed.sessions().map(({ relation }) => relation)).toEqual(relations);
    expect(indexed.events().map(gist)).toEqual(expect.arrayContaining(['prompt: Plot the tides', 'reply: Plotted']));
  }
});

test("deleting Cursor's mirror of a chat leaves no version, and the chat outlives its database", async () => {
  const home = scratch();
  await writeSample(home, 'cursor', STEPS);
  const indexed = await indexHome(home);
  await indexed.archive();
  const said = indexed.events().map(gist);
  for (const [doomed, isGone] of [
    [/\.jsonl$/, false],
    [/\.vscdb/, true],
  ]) {
    for (const path of readdirSync(home, { recursive: true })) if (doomed.test(path)) rmSync(join(home, path));
    await indexed.archive();
    expect(indexed.sessions().map(({ relation, sourceGone }) => [relation, sourceGone])).toEqual([[null, isGone]]);
    expect(indexed.events().map(gist)).toEqual(said);
  }
});

const totalInput = ({ db }) => usageReport(db, { by: 'harness' }).total.input;

test('what a fork copied counts once after its parent is cut short, and is its own once that is forgotten', async () => {
  const home = scratch();
  putTranscript(home, 'parent', turns('parent', 3));
  putTranscript(home, 'fork', [...turns('fork', 3, { names: 'parent' }), ...turns('fork', 1, { from: 3 })]);
  const first = await indexHome(home);
  await first.archive();
  expect(totalInput(first)).toBe(40);
  for (const left of [2, 1]) {
    putTranscript(home, 'parent', turns('parent', left));
    await first.archive();
    expect(totalInput(first)).toBe(40);
  }
  await first.engine.close();
  deleteIndex(first.dataDir);
  const rebuilt = await indexHome(home, { dataDir: first.dataDir });
  expect(totalInput(rebuilt)).toBe(40);

  await rebuilt.engine.run(
    'forget',
    rebuilt.sessions().find(({ relation, prompts, events }) => relation === 'version' && events === 6 && prompts === 1)
      .id,
  );
  expect(totalInput(rebuilt)).toBe(40);
  expect(sessionByPrefix(rebuilt.db, 'fork').usage.input).toBe(20);
});

test('what a fork copied counts once after the parent that it names is emptied', async () => {
  const home = scratch();
  const log = (id, count, header) =>
    put(join(home, '.pi/agent/sessions/--work--', `2026-03-09T10-00-00-000Z_${id}.jsonl`), [
      { type: 'session', version: 3, id, timestamp: '2026-03-09T10:00:00Z', cwd: '/work', ...header },
      ...Array.from({ length: count }, (_, at) => ({
        type: 'message',
        id: `m${at}`,
        parentId: at > 0 ? `m${at - 1}` : null,
        timestamp: `2026-03-09T10:0${at}:00Z`,
        message: {
          role: 'assistant',
          content: [{ type: 'text', text: `Step ${at}` }],
          usage: { input: 10, output: 5 },
        },
      })),
    ]);
  const parent = log('11111111-2222-4333-8444-555555555555', 2);
  log('66666666-2222-4333-8444-555555555555', 3, { parentSession: parent });
  const indexed = await indexHome(home);
  await indexed.archive();
  expect(totalInput(indexed)).toBe(30);
  put(parent, '');
  await indexed.archive();
  expect(totalInput(indexed)).toBe(30);
});

test('a session whose file is emptied still answers to its ids, and is forgotten whole', async () => {
  const home = scratch();
  putTranscript(home, 'tides', turns('tides', 3));
  const indexed = await indexHome(home);
  const [{ id }] = indexed.sessions();
  for (const lines of [turns('tides', 3), turns('tides', 2), '']) {
    putTranscript(home, 'tides', lines);
    await indexed.archive();
  }
  const found = [
    sessionByPrefix(indexed.db, id.slice(0, 8)),
    sessionByPrefix(indexed.db, 'tides'),
    ...latestSessionsOf(indexed.db, ['/work/atlas'], 5),
  ];
  expect(found.map(({ prompts }) => prompts)).toEqual([2, 2, 2]);
  expect(() => sessionByPrefix(indexed.db, id, ['/elsewhere'])).toThrow('no session');
  await indexed.engine.run('forget', found[0].id);
  await indexed.archive();
  expect(indexed.sessions()).toEqual([]);
});

test('commands that make no copies say when a file holds less than its copy, and how to get it back', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', turns('s', 2));
  const cli = commandLine(home);
  const note = `The archive holds more than is now in ${path}. \`carryover index\``;
  await cli.run('archive', 'on');
  putTranscript(home, 's', turns('s', 3));
  expect((await cli.run('list')).stderr).toBe('');
  putTranscript(home, 's', '');
  for (const args of [['list'], ['search', 'question'], ['usage'], ['show', 's'], ['baton', 's'], ['export', 's']])
    expect((await cli.run(...args)).stderr).toContain(note);
  await cli.run('index');
  expect(await cli.run('show', 's')).toMatchObject({
    stdout: expect.stringContaining('answer 1'),
    stderr: expect.stringMatching(/^The copy ends early\..*\n$/),
  });
});
