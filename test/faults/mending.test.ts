import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { archivePath, setArchiveAside } from '../../main/archive/database.ts';
import { indexPath } from '../../main/index/database.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { statePath } from '../../main/user/state.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { indexHome } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { put, scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const PATIENCE = { timeout: 60_000, interval: 200 };
const DAMAGE = expect.objectContaining({ code: 'SQLITE_CORRUPT' });

function withDatabase(path, use) {
  const db = openDatabase(path);
  try {
    return use(db);
  } finally {
    db.close();
  }
}

async function indexed(...names) {
  const home = scratch();
  const paths = names.map((name) => putTranscript(home, name));
  const cli = commandLine(home);
  await cli.json('index');
  const spoil = (statement = 'UPDATE blocks SET packed = zeroblob(60)') =>
    withDatabase(indexPath(cli.dataDir), (db) => db.exec(statement));
  return { home, paths, spoil, ...cli };
}

test('the window moves to the index that another process has begun in place of a damaged one', async () => {
  const { home, paths, spoil, dataDir, json } = await indexed('kept', 'unwanted');
  const { api, settled } = await startServer(home, { dataDir });
  await settled();
  spoil();
  await json('search', 'question');
  await json('forget', 'unwanted');
  appendFileSync(paths[0], asText(turns('kept', 1, { from: 1 })));
  const listed = async () => (await api('sessions')).rows?.map(({ nativeId, prompts }) => [nativeId, prompts]);
  await expect.poll(listed, PATIENCE).toEqual([['kept', 2]]);
});

test('the MCP server goes on after the user has deleted the index', async () => {
  const { home, dataDir } = await indexed('first');
  const mcp = await connectMcp(home, scratch(), { dataDir, flags: ['--all-projects'] });
  await mcp.call('list_sessions');
  rmSync(indexPath(dataDir));
  putTranscript(home, 'second', turns('second', 1, { from: 7 }));
  expect(await mcp.call('list_sessions')).toContain('question 7');
  expect(withDatabase(indexPath(dataDir), (db) => db.prepare('SELECT count(*) FROM sessions').pluck().get())).toBe(2);
});

test.each([indexPath, archivePath])(
  'commands work when a file is deleted that a window holds open: %o',
  async (pathIn) => {
    const { home, dataDir, json } = await indexed('a');
    await json('archive', 'on');
    const { api } = await startServer(home, { dataDir });
    putTranscript(home, 'b', turns('b', 200));
    await expect.poll(async () => (await api('archive')).kept, PATIENCE).toBe(2);
    rmSync(pathIn(dataDir));
    expect(await json('index')).toEqual({ sessions: 2, problems: [] });
    putTranscript(home, 'c');
    await expect.poll(async () => (await api('archive')).kept, PATIENCE).toBe(3);
  },
);

test('a window keeps its index when only the archive has been deleted', async () => {
  const { home, dataDir, json, spoil } = await indexed('a');
  await json('archive', 'on');
  spoil('CREATE TABLE witness (x)');
  const { api } = await startServer(home, { dataDir });
  putTranscript(home, 'b');
  await expect.poll(async () => (await api('archive')).kept, PATIENCE).toBe(2);
  rmSync(archivePath(dataDir));
  putTranscript(home, 'c');
  await expect.poll(async () => (await api('archive')).kept, PATIENCE).toBe(3);
  expect(withDatabase(indexPath(dataDir), (db) => db.pragma('table_info(witness)'))).toHaveLength(1);
});

test('a window that cannot start again says why, and does once it can', async () => {
  const { home, dataDir } = await indexed('a');
  const { api, settled } = await startServer(home, { dataDir });
  await settled();
  const path = statePath(dataDir);
  for (const suffix of ['-wal', '-shm']) rmSync(path + suffix);
  renameSync(put(`${path}.junk`, 'no database '.repeat(500)), path);
  expect((await api('sessions')).error).toContain(`Cannot open ${path}`);
  rmSync(path);
  expect((await api('sessions')).rows).toHaveLength(1);
});

test('`watch` copies into the new archive after another process has set the old one aside', async () => {
  const { home, dataDir } = await indexed('first');
  const watch = spawn(process.execPath, [BIN, 'watch', '--home', home, '--data-dir', dataDir], { env: cleanEnv() });
  const exited = once(watch, 'exit');
  onTestFinished(() => watch.kill() && exited);
  const copies = () =>
    readdirSync(dataDir).includes('archive.db') &&
    withDatabase(
      archivePath(dataDir),
      (db) => db.prepare(`SELECT 1 FROM versions WHERE state = 'current'`).all().length,
    );
  putTranscript(home, 'second');
  await expect.poll(copies, PATIENCE).toBe(2);
  setArchiveAside(dataDir);
  putTranscript(home, 'third');
  await expect.poll(copies, PATIENCE).toBe(3);
});

test.each([
  ['blocks are spoiled', ({ spoil }) => spoil()],
  ['header is spoiled', ({ dataDir }) => writeFileSync(indexPath(dataDir), 'no database '.repeat(500))],
])('four commands at once all get past an index whose %s', async (_name, damage) => {
  const cli = await indexed('a', 'b', 'c');
  const sound = await cli.json('search', 'question');
  expect(sound).toHaveLength(3);
  for (let round = 0; round < 3; round++) {
    damage(cli);
    expect(await Promise.all([1, 2, 3, 4].map(() => cli.json('search', 'question')))).toEqual(Array(4).fill(sound));
  }
});

test.each([
  ['a block is gone', 'DELETE FROM blocks'],
  ['words point beyond their session', 'UPDATE search_slots SET block = 9'],
  ['the words are zeroed', 'UPDATE search_leaves SET packed = zeroblob(length(packed)) WHERE last_head >= 0'],
])('a search is right again when %s', async (_name, statement) => {
  const { spoil, json } = await indexed('a');
  const sound = await json('search', 'question');
  spoil(statement);
  expect([sound.length, await json('search', 'question')]).toEqual([1, sound]);
});

test.each(['blocks', 'large_events'])('no flipped bit in %s passes for other text', async (table) => {
  const home = scratch();
  putTranscript(home, 's', turns('s', 1, { padding: 30_000 }));
  const { db, events } = await indexHome(home);
  const [rowid, packed] = db.prepare(`SELECT rowid, packed FROM ${table}`).raw().get();
  for (const bit of fc.sample(fc.nat(packed.length * 8 - 1), { seed: 3, numRuns: 200 })) {
    const flipped = Buffer.from(packed);
    flipped[bit >> 3] ^= 1 << (bit & 7);
    db.prepare(`UPDATE ${table} SET packed = ? WHERE rowid = ?`).run(flipped, rowid);
    expect(() => events()).toThrow(DAMAGE);
  }
  db.exec(`DELETE FROM ${table}`);
  expect(() => events()).toThrow(DAMAGE);
});

test('a damaged state.db is named and left as it is, and costs neither the index nor the window', async () => {
  const { home, dataDir, run, json } = await indexed('a');
  const path = statePath(dataDir);
  const page = withDatabase(path, (db) =>
    db.prepare(`SELECT rootpage FROM sqlite_schema WHERE name = 'session_labels'`).pluck().get(),
  );
  const damaged = readFileSync(path).fill(0xff, (page - 1) * 4096, page * 4096);
  writeFileSync(path, damaged);
  const index = readFileSync(indexPath(dataDir));
  expect(await run('list')).toMatchObject({ status: 1, stderr: expect.stringContaining(`${path} is damaged`) });
  expect([readFileSync(path).equals(damaged), readFileSync(indexPath(dataDir)).equals(index)]).toEqual([true, true]);

  const { api } = await startServer(home, { dataDir });
  expect((await api('sessions')).error).toContain(`${path} is damaged`);
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  await expect.poll(async () => (await api('sessions')).rows?.length, PATIENCE).toBe(1);
  expect(await json('list')).toHaveLength(1);
});

test('an archive from a newer release is refused and left as it is', async () => {
  const { dataDir, run } = await indexed('a');
  const path = archivePath(dataDir);
  withDatabase(path, (db) => db.pragma('user_version = 99'));
  const before = readFileSync(path);
  const refusal = expect.stringContaining(`${path} was written by a newer Carryover`);
  expect(await run('index')).toMatchObject({ status: 1, stderr: refusal });
  expect(readFileSync(path).equals(before)).toBe(true);
});
