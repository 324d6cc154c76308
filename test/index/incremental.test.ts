import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { addPath, switchHarness } from '../../main/engine/source-settings.ts';
import { indexRevision } from '../../main/index/database.ts';
import { readEvents } from '../../main/index/query/events.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('an append reads only the new bytes', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', turns('s', 100));
  const indexed = await indexHome(home);
  const before = indexed.engine.indexer.bytesRead;
  const added = asText(turns('s', 1, { from: 100 }));
  appendFileSync(path, added);
  await indexed.refresh();
  expect(indexed.engine.indexer.bytesRead - before).toBe(added.length);
  expect(indexed.sessions()).toMatchObject([{ events: 202, prompts: 101, usage: { input: 1010, output: 505 } }]);
});

test.each([
  ['edited in place at the same length', (text) => text.replace('question 50', 'QUESTION 50'), false],
  [
    'edited and made longer',
    (text) => text.replace('question 50', 'QUESTION 50 ') + asText(turns('s', 1, { from: 100 })),
    false,
  ],
  [
    'replaced by a file that grew',
    (text) => text.replace('question 50', 'QUESTION 50') + asText(turns('s', 1, { from: 100 })),
    true,
  ],
])('no offset is trusted in a file that was %s', async (_case, change, byRename) => {
  const home = scratch();
  const path = putTranscript(home, 's', turns('s', 100));
  utimesSync(path, 1000, 1000);
  const indexed = await indexHome(home);
  const written = put(byRename ? `${path}.new` : path, change(readFileSync(path, 'utf8')));
  renameSync(written, path);
  await indexed.refresh();
  expect(gist(indexed.events()[100])).toBe('prompt: QUESTION 50');
  expect(indexed.problems()).toEqual([]);
});

test('a large event is a preview in a page, and whole on demand', async () => {
  const home = scratch();
  putTranscript(home, 's', turns('s', 1, { padding: 500_000 }));
  const indexed = await indexHome(home);
  const [, brief] = readEvents(indexed.db, indexed.sessions()[0], { brief: true });
  expect([brief.shortened, brief.text.length, indexed.events()[1].text.length]).toEqual([true, 4003, 500_008]);
});

test('a copy of a home counts once, and a harness can be switched off', async () => {
  const [home, copy] = [scratch(), scratch()];
  putTranscript(home, 's');
  cpSync(home, copy, { recursive: true });
  putTranscript(copy, 'only-there');
  const indexed = await indexHome(home);
  const { locations } = indexed.engine.context;
  addPath(locations, copy);
  await indexed.refresh();
  expect(
    indexed
      .sessions()
      .map(({ nativeId }) => nativeId)
      .sort(),
  ).toEqual(['only-there', 's']);
  switchHarness(locations, 'claude-code', false);
  await indexed.refresh();
  expect(indexed.sessions()).toEqual([]);
});

test('stray files are recognised, alone or in a folder, and any other file is refused', async () => {
  const [alone, folder] = [scratch(), scratch()];
  const indexed = await indexHome(scratch());
  const { locations } = indexed.engine.context;
  addPath(locations, put(join(alone, 'from-a-colleague.jsonl'), turns('one', 1)));
  put(join(folder, 'two.jsonl'), turns('two', 1));
  const notes = put(join(folder, 'notes.jsonl'), [{ hello: 'world' }]);
  addPath(locations, folder);
  await indexed.refresh();
  expect(indexed.sessions().map(({ harness }) => harness)).toEqual(['claude-code', 'claude-code']);
  expect(indexed.problems()).toEqual([]);
  expect(() => addPath(locations, notes)).toThrow(`${notes} is not a session of any harness`);
});

test.each([[['parent', 'fork']], [['fork', 'parent']]])(
  'copied history counts once when files arrive as %j',
  async (order) => {
    const home = scratch();
    const lines = {
      parent: turns('parent', 2),
      fork: [...turns('fork', 2, { names: 'parent' }), ...turns('fork', 1, { from: 2 })],
    };
    const indexed = await indexHome(home);
    const paths = {};
    for (const name of order) {
      paths[name] = putTranscript(home, name, lines[name]);
      await indexed.refresh();
    }
    const inputs = () =>
      Object.fromEntries(
        indexed.sessions().map(({ nativeId, usage, relation }) => [nativeId, [usage.input, relation]]),
      );
    expect(inputs()).toEqual({ parent: [20, null], fork: [10, 'fork'] });

    rmSync(paths.parent);
    await indexed.refresh();
    expect(inputs()).toEqual({ fork: [30, null] });
  },
);

test('worktrees and subfolders are grouped with their project', async () => {
  const [home, disk] = [scratch(), scratch()];
  put(join(disk, 'atlas/.git/HEAD'), 'ref: refs/heads/main\n');
  put(join(disk, 'atlas/web/index.html'), '');
  put(join(disk, 'hotfix/.git'), `gitdir: ${join(disk, 'atlas/.git/worktrees/hotfix')}\n`);
  const folders = ['atlas', 'atlas/web', 'hotfix', 'atlas/.claude/worktrees/removed'];
  for (const [at, folder] of folders.entries())
    putTranscript(home, `s${at}`, turns(`s${at}`, 1, { cwd: join(disk, folder) }));
  expect((await indexHome(home)).sessions().map(({ project }) => project)).toEqual(
    folders.map(() => join(disk, 'atlas')),
  );
});

function longHistory() {
  const home = scratch();
  putTranscript(home, 'long', turns('long', 3000, { padding: 10_000 }));
  for (let at = 0; at < 20; at++) putTranscript(home, `short-${at}`);
  return home;
}

const totals = (sessions) => [
  sessions.length,
  sessions.reduce((sum, { events }) => sum + events, 0),
  sessions.reduce((sum, { usage }) => sum + usage.input, 0),
];

test('four processes at once agree', async () => {
  const cli = commandLine(longHistory());
  const lists = await Promise.all([1, 2, 3, 4].map(() => cli.json('list', '--all')));
  expect(lists.map(totals)).toEqual(lists.map(() => [21, 6040, 30_200]));
});

test('a kill at any moment loses and doubles nothing', async () => {
  const home = longHistory();
  const cli = commandLine(home);
  for (const delay of [250, 450, 600, 750, 900, 1100]) {
    const child = spawn(process.execPath, [BIN, 'list', '--home', home, '--data-dir', cli.dataDir], {
      env: cleanEnv(),
      stdio: 'ignore',
    });
    const exited = once(child, 'exit');
    await sleep(delay);
    child.kill('SIGKILL');
    await exited;
  }
  expect(totals(await cli.json('list', '--all'))).toEqual([21, 6040, 30_200]);
});

test('kills while words are being indexed, and four processes after them, leave every event to be found once', async () => {
  const home = longHistory();
  const cli = commandLine(home);
  await cli.json('list');
  const db = openDatabase(join(cli.dataDir, 'index.db'), { readonly: true });
  const signals = [];
  for (const delay of [0, 3, 15]) {
    const before = indexRevision(db);
    const child = spawn(process.execPath, [BIN, 'index', '--home', home, '--data-dir', cli.dataDir], {
      env: cleanEnv(),
      stdio: 'ignore',
    });
    const exited = once(child, 'exit');
    while (indexRevision(db) === before && child.exitCode === null) await sleep(2);
    await sleep(delay);
    child.kill('SIGKILL');
    signals.push((await exited)[1]);
  }
  db.close();
  expect(signals).toContain('SIGKILL');
  const found = await Promise.all([1, 2, 3, 4].map(() => cli.json('search', 'question', '--all')));
  const places = found.map((hits) => [
    hits.length,
    new Set(hits.map(({ sessionId, seq }) => `${sessionId} ${seq}`)).size,
  ]);
  expect(places).toEqual(Array(4).fill([3020, 3020]));
});
