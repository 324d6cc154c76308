/** A session goes on after its copy was made, and is deleted before the next. */
import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { hookWorld, prompt, reply, WORK } from '../hooks/support.ts';
import { batonOf, change, run } from '../support/baton-of-events.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const SEEN_UNTIL = '2099-03-09T10:02:00.000Z';
const MORE = turns('s', 2, { from: 1 }).map((line) => ({ ...line, timestamp: SEEN_UNTIL }));

async function copied() {
  const home = scratch();
  const path = putTranscript(home, 's');
  const indexed = await indexHome(home);
  await indexed.archive();
  return { ...indexed, home, path };
}

test('the commands say that the copy ends early, also after the index is rebuilt', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const cli = commandLine(home);
  const before = Date.now();
  await cli.run('index');
  const after = Date.now();
  appendFileSync(path, asText(MORE));
  await cli.run('list');
  rmSync(path);
  expect((await cli.run('list')).stdout).toContain('[recovered, ends early]');
  deleteIndex(cli.dataDir);
  const [{ copyEndsEarly }] = await cli.json('list');
  expect(copyEndsEarly.seenUntil).toBe(SEEN_UNTIL);
  expect(Date.parse(copyEndsEarly.copiedAt)).toSatisfy((at) => at >= before && at <= after);
  const made = copyEndsEarly.copiedAt.slice(0, 16).replace('T', ' ');
  const note = `The copy ends early. It was made at ${made}; the session went on until at least 2099-03-09 10:02`;
  for (const command of ['show', 'export', 'audit', 'baton'])
    expect((await cli.run(command, 's')).stderr).toContain(note);
  for (const format of ['markdown', 'html'])
    expect((await cli.run('export', 's', '--format', format)).stdout).toContain(
      `ends early: it was made at ${made} UTC`,
    );
  expect(JSON.parse((await cli.run('export', 's', '--format', 'json')).stdout).session.copyEndsEarly).toEqual(
    copyEndsEarly,
  );
  expect((await cli.run('baton', 's')).stdout).toContain('its copy ends early');
  expect((await cli.run('restore', 's')).stdout).toContain(note);
  expect((await cli.json('list'))[0]).not.toHaveProperty('copyEndsEarly');
  for (const command of ['export', 'baton']) expect((await cli.run(command, 's')).stdout).not.toContain('ends early');
});

test.each([
  ['a copy that ends early', [prompt('Now the downloader.'), reply('Done.')], true],
  ['a whole copy', [], false],
])('the brief that a hook hands on from %s', async (_name, later, endsEarly) => {
  const { home, dataDir, write, start } = hookWorld();
  const { transcript_path: path } = await write('claude-code', 1, WORK);
  const { engine, archive, refresh, sessions } = await indexHome(home, { dataDir });
  await archive();
  await write('claude-code', 1, [...WORK, ...later]);
  await refresh();
  rmSync(path);
  await refresh();
  await engine.run('handOff', { id: sessions()[0].id, cause: 'user' });
  const brief = await start();
  expect(brief).toContain('Add a retry');
  expect(brief.includes("The session's last events are missing: its copy ends early.")).toBe(endsEarly);
});

test('a small baton says so beside its other warnings, but never goes over its budget for that', async () => {
  const session = {
    id: '1a2b3c4d5e6f7a8b',
    harness: 'aider',
    copyEndsEarly: { copiedAt: SEEN_UNTIL, seenUntil: null },
  };
  const rules = Array.from({ length: 30 }, (_, at) => `Never edit src/part${at}.ts.`).join(' ');
  const { markdown } = await batonOf([{ kind: 'prompt', text: rules }], { budget: 100 }, session);
  expect(markdown).toMatch(/rules are missing.*its copy ends early/s);
  const failing = [
    { kind: 'prompt', text: 'Fix the sum.' },
    change('a.js', '1', '2'),
    run('npm test', 'failed', 'Error: 2'),
  ];
  const off = (await batonOf(failing, {}, session)).items.slice(0, 1).map(({ id }) => id);
  expect((await batonOf(failing, { budget: 100, off }, session)).receipt.tokens).toBeLessThanOrEqual(100);
  const headless = await batonOf(failing, { budget: 100, off }, { ...session, lacksBeginning: true });
  expect(headless.markdown).toContain('The start of this history is gone');
  expect(headless.receipt.tokens).toBeLessThanOrEqual(100);
});

test.each([
  ['nothing was added', [], true],
  ['what was added is no event', [{ type: 'file-history-snapshot', messageId: 's-u0', snapshot: {} }], true],
  ['what was added was never read', MORE, false],
])('nothing is said where %s', async (_name, added, isRead) => {
  const { path, refresh, sessions } = await copied();
  appendFileSync(path, asText(added));
  if (isRead) await refresh();
  rmSync(path);
  await refresh();
  expect(sessions().map(({ sourceGone, copyEndsEarly }) => [sourceGone, copyEndsEarly])).toEqual([[true, undefined]]);
});

test('the mark goes with the copy when the file comes back and is copied whole', async () => {
  const { home, path, refresh, archive, sessions } = await copied();
  appendFileSync(path, asText(MORE));
  await refresh();
  rmSync(path);
  await refresh();
  expect(sessions()[0].copyEndsEarly).toBeDefined();
  putTranscript(home, 's', turns('s', 3));
  await archive();
  rmSync(path);
  await refresh();
  expect(sessions().map(({ prompts, copyEndsEarly }) => [prompts, copyEndsEarly])).toEqual([[3, undefined]]);
});

test('a file that moved and went on leaves its former copy marked, until that is forgotten', async () => {
  const { home, path, refresh, sessions, engine } = await copied();
  rmSync(path);
  const moved = put(join(home, '.claude/projects/-work-moved/s.jsonl'), [...turns('s', 1), ...MORE]);
  await refresh();
  rmSync(moved);
  await refresh();
  expect(sessions()).toMatchObject([{ prompts: 1, copyEndsEarly: { seenUntil: SEEN_UNTIL } }]);
  await engine.run('forget', sessions()[0].id);
  expect(engine.context.state.prepare('SELECT * FROM short_copies').all()).toEqual([]);
});

test.each(['opencode', 'cursor-cli', 'codex', 'cline'])('a copy of %s is marked too', async (harness) => {
  const home = scratch();
  const talk = (...texts) => texts.flatMap((text) => ['prompt', 'reply'].map((kind) => ({ kind, text })));
  const empty = () => {
    for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
  };
  await writeSample(home, harness, talk('tides'));
  const { archive, refresh, sessions } = await indexHome(home);
  await archive();
  empty();
  await writeSample(home, harness, talk('tides', 'winds'));
  await refresh();
  empty();
  await refresh();
  expect(sessions()).toMatchObject([{ prompts: 1, copyEndsEarly: { copiedAt: expect.any(String) } }]);
});

test('reports on a copy that ends early say so in every format', async () => {
  const { home, dataDir, path, refresh } = await copied();
  const { run, json } = commandLine(home, { dataDir });
  const reports = [['checkpoint'], ['checkpoint', '--hand-off'], ['usage'], ['usage', '--csv'], ['pin', 'A rule']];
  const said = async () => ({
    warned: (await Promise.all(reports.map(([name, ...rest]) => run(name, 's', ...rest)))).map(({ stderr }) =>
      stderr.includes('The copy ends early'),
    ),
    markdown: (await run('audit', 's', '--markdown')).stdout.includes('The copy ends early'),
    marks: [await json('audit', 's'), await json('baton', 's'), (await json('usage', 's')).checks[0]].map(
      ({ copyEndsEarly }) => copyEndsEarly,
    ),
  });
  expect(await said()).toEqual({ warned: reports.map(() => false), markdown: false, marks: Array(3).fill(undefined) });
  appendFileSync(path, asText(MORE));
  await refresh();
  rmSync(path);
  const mark = { copiedAt: expect.any(String), seenUntil: SEEN_UNTIL };
  expect(await said()).toEqual({ warned: reports.map(() => true), markdown: true, marks: [mark, mark, mark] });
});

test("a session's usage says that the copy of a subagent, which it takes in, ends early", async () => {
  const home = scratch();
  const write = (...steps) =>
    writeSample(home, 'claude-code', [prompt('Look.'), { kind: 'subagent', task: 'Look around.', steps }]);
  await write(reply('Looked.'));
  const { archive, refresh, sessions, dataDir } = await indexHome(home);
  await archive();
  await write(reply('Looked.'), reply('And looked again.'));
  await refresh();
  rmSync(join(home, '.claude/projects'), { recursive: true });
  await refresh();
  const [parent, subagent] = sessions();
  expect((await commandLine(home, { dataDir }).run('usage', parent.id)).stderr).toContain(
    `The copy of subagent ${subagent.id.slice(0, 8)} ends early`,
  );
});
