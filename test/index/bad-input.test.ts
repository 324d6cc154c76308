import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Engine } from '../../main/engine/engine.ts';
import { writeIndex } from '../../main/index/database.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { asText, putTranscript, transcriptPath, turns } from '../support/transcript.ts';

const ONE_TURN = ['prompt: question 0', 'reply: answer 0'];
const isWindows = process.platform === 'win32';

test('a broken line costs only itself, and is named by file and line without quoting it', async () => {
  const home = scratch();
  const [prompt, reply] = turns('s', 1);
  const path = putTranscript(home, 's', `${asText([prompt])}{"token": secret-value}\n${asText([reply])}`);
  const indexed = await indexHome(home);
  expect(indexed.events().map(gist)).toEqual(ONE_TURN);
  expect(indexed.problems()).toEqual([
    { harness: 'claude-code', path, line: 2, message: "Not valid JSON: Unexpected token 's'" },
  ]);
});

test('a half-written last line is a problem only until the rest arrives', async () => {
  const home = scratch();
  const text = asText(turns('s', 1));
  const path = putTranscript(home, 's', text.slice(0, -40));
  const indexed = await indexHome(home);
  expect(indexed.events().map(gist)).toEqual(['prompt: question 0']);
  expect(indexed.problems()).toMatchObject([{ path, line: 2, message: 'The last line is only half written' }]);

  appendFileSync(path, text.slice(-40, -1));
  await indexed.refresh();
  appendFileSync(path, `\n${asText(turns('s', 1, { from: 1 }))}`);
  await indexed.refresh();
  expect(indexed.events().map(({ records }) => records[0].line)).toEqual([1, 2, 3, 4]);
  expect(indexed.problems()).toEqual([]);
});

test('unknown record types are counted', async () => {
  const home = scratch();
  putTranscript(home, 's', [{ type: 'hologram' }, ...turns('s', 1), { type: 'hologram' }]);
  const indexed = await indexHome(home);
  expect(indexed.events().map(gist)).toEqual(ONE_TURN);
  expect(indexed.report().unknown).toEqual([['hologram', 2]]);
});

test('files that give no conversation are each named with the cause, and not read again', async () => {
  const home = scratch();
  putTranscript(home, 'good');
  const empty = putTranscript(home, 'empty', '');
  const strange = putTranscript(home, 'strange', [{ type: 'hologram' }]);
  const wide = putTranscript(home, 'wide', Buffer.from(`\ufeff${asText(turns('wide', 1))}`, 'utf16le'));
  const indexed = await indexHome(home);
  expect(indexed.sessions().map(({ nativeId }) => nativeId)).toEqual(['good']);
  expect(Object.fromEntries(indexed.problems().map(({ path, message }) => [path, message]))).toEqual({
    [empty]: 'The file is empty',
    [strange]: 'No conversation was found in it',
    [wide]: 'Cannot be read: it was saved as UTF-16; save it as UTF-8',
  });
  const { version } = indexed.engine;
  await indexed.refresh();
  expect(indexed.engine.version).toBe(version);
});

test('a flood of broken lines is counted, not listed', async () => {
  const home = scratch();
  putTranscript(home, 's', asText(turns('s', 1)) + 'x\n'.repeat(5000));
  const problems = (await indexHome(home)).problems();
  expect([problems.length, problems.at(-1).message]).toEqual([21, '4980 more problems are not listed']);
});

test.skipIf(isWindows)('a named pipe and loops of links in a store stop nothing', async () => {
  const home = scratch();
  const folder = dirname(putTranscript(home, 'good'));
  execFileSync('mkfifo', [transcriptPath(home, 'pipe')]);
  symlinkSync(transcriptPath(home, 'loop'), transcriptPath(home, 'loop'));
  mkdirSync(join(folder, 'good/subagents'), { recursive: true });
  symlinkSync(join(folder, 'good'), join(folder, 'good/subagents/up'));
  const indexed = await indexHome(home);
  expect(indexed.sessions().map(({ nativeId }) => nativeId)).toEqual(['good']);
  expect(indexed.problems()).toMatchObject([
    { path: transcriptPath(home, 'loop'), message: 'Cannot be read: its symbolic links form a loop' },
  ]);
});

test('a damaged index is rebuilt', async () => {
  const [home, dataDir] = [scratch(), scratch()];
  putTranscript(home, 's');
  put(join(dataDir, 'index.db'), 'not a database '.repeat(500));
  expect((await indexHome(home, { dataDir })).events().map(gist)).toEqual(ONE_TURN);
});

test("the user's data from a newer release is refused and left as it is", async () => {
  const [home, dataDir] = [scratch(), scratch()];
  const path = join(dataDir, 'state.db');
  openDatabase(path).exec('CREATE TABLE later (x); PRAGMA user_version = 99').close();
  const before = readFileSync(path);
  expect(() => new Engine({ home, dataDir, storeEnv: {} }, 'never')).toThrow(
    `${path} was written by a newer Carryover`,
  );
  expect(readFileSync(path)).toEqual(before);

  const other = scratch();
  put(join(other, 'settings.json'), '{"version": 99}');
  await expect(indexHome(home, { dataDir: other })).rejects.toThrow(/settings\.json was written by a newer Carryover/);
});

test.skipIf(isWindows)('our files are private to the user', async () => {
  const { dataDir } = await indexHome(scratch(), { dataDir: join(scratch(), 'new') });
  const modes = ['', 'index.db', 'index.db-wal', 'state.db'].map((name) => statSync(join(dataDir, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600]);
});

function takeOver(dataDir) {
  const path = join(dataDir, 'index.db');
  const other = openDatabase(path);
  const clock = other.prepare("SELECT name FROM sqlite_schema WHERE name LIKE 'clock%'").pluck().get();
  other.exec(`ALTER TABLE ${clock} RENAME TO clock_7; PRAGMA user_version = 7`);
  return { other, message: `Another version of Carryover has rebuilt ${path}. Start this one again.` };
}

test('a window whose index another release has rebuilt says so, and a thread that it starts later leaves it alone', async () => {
  const home = scratch();
  putTranscript(home, 's');
  const { api, dataDir, settled } = await startServer(home);
  await settled();
  const [{ id }] = (await api('sessions')).rows;
  const { other, message } = takeOver(dataDir);
  for (const path of ['timeline-notes', 'event-pages/0'])
    expect(await api(`sessions/${id}/${path}`)).toEqual({ error: message });
  expect((await api('status')).failure).toBe(message);
  expect(other.prepare('SELECT count(*), user_version FROM sessions, pragma_user_version').raw().get()).toEqual([1, 7]);
  other.close();
});

test('a process stops writing to an index that another release has rebuilt', async () => {
  const home = scratch();
  const { dataDir, engine, refresh } = await indexHome(home);
  const { other, message } = takeOver(dataDir);
  putTranscript(home, 's');
  await expect(refresh()).rejects.toThrow(message);
  // As in the middle of a task, which was checked when it began.
  expect(() => writeIndex(engine.context.index, () => {})).toThrow(message);
  expect(other.prepare('SELECT count(*) FROM sessions').pluck().get()).toBe(0);
  other.close();
  expect((await indexHome(home, { dataDir })).sessions()).toHaveLength(1);
});
