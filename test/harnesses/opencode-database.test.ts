import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { opencode } from '../../main/harnesses/opencode/index.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { assistant, dataFolder, liveStore, text, user } from './opencode-store.ts';

const named = (indexed, id) => indexed.sessions().find(({ nativeId }) => nativeId === id);
const manyParts = (count) => Array.from({ length: count }, (_, index) => text(`Piece ${index}`));

test('rows that are only in the WAL appear while OpenCode runs, and neither file is changed', async () => {
  const home = scratch();
  const store = liveStore(home);
  store.session('ses_a', [user(1, text('First'))]);
  const mainFile = readFileSync(store.path);
  const indexed = await indexHome(home);
  store.append('ses_a', [assistant(2, {}, text('Second'))]);
  const wal = readFileSync(`${store.path}-wal`);
  await indexed.refresh();

  expect(indexed.events().map(gist)).toEqual(['prompt: First', 'reply: Second']);
  expect(mainFile.includes('First')).toBe(false);
  expect([readFileSync(store.path).equals(mainFile), readFileSync(`${store.path}-wal`).equals(wal)]).toEqual([
    true,
    true,
  ]);
});

test('no snapshot of ours stays open while a long session is being decoded', async () => {
  const home = scratch();
  const store = liveStore(home);
  store.session('ses_a', [assistant(1, {}, ...manyParts(1000))]);
  const [{ parts }] = opencode.discover(dataFolder(home), new Scanner());
  const checkpoints = [];
  let rows = 0;
  for (const _row of await opencode.readRows(parts[0])) {
    if (rows++ % 250 !== 0) continue;
    store.db.exec('UPDATE session SET time_updated = time_updated + 1');
    // This is the one act that any open reader would block.
    checkpoints.push(store.db.pragma('wal_checkpoint(TRUNCATE)')[0].busy);
  }
  expect({ rows, checkpoints }).toEqual({ rows: 1002, checkpoints: [0, 0, 0, 0, 0] });
});

test('a writer in another process that never waits meets no lock while we index', async () => {
  const home = scratch();
  const store = liveStore(home);
  const [message] = store.session('ses_a', [assistant(1, {}, ...manyParts(450))]);
  const driver = Number(process.versions.napi) < 10 ? 'better-sqlite3-node20' : 'better-sqlite3';
  const script = `
    const [driver, path, message] = process.argv.slice(1);
    const db = new (require(driver))(path, { timeout: 0 });
    const insert = db.prepare("INSERT INTO part VALUES (?, ?, 'ses_a', 0, ?)");
    let written = 0;
    const timer = setInterval(() => {
      db.transaction(() => insert.run('prt_z' + written++, message, '{"type":"text","text":"More"}')).exclusive();
      process.stdout.write('.');
    }, 5);
    process.stdin.on('end', () => clearInterval(timer)).resume();`;
  const writer = spawn(process.execPath, ['-e', script, driver, store.path, message], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => writer.kill());
  const closed = once(writer, 'close');
  let written = 0;
  writer.stdout.on('data', (dots) => {
    written += dots.length;
  });
  const indexed = await indexHome(home);
  for (let pass = 0; pass < 8; pass++) {
    await Promise.race([once(writer.stdout, 'data'), closed]);
    await indexed.refresh();
  }
  writer.stdin.end();
  expect(await closed).toEqual([0, null]);
  await indexed.refresh();
  expect(written).toBeGreaterThanOrEqual(8);
  expect([indexed.problems(), indexed.events().length]).toEqual([[], 450 + written]);
});

test('secrets reach neither our data folder, an event nor a raw record', async () => {
  const home = scratch();
  const store = liveStore(home);
  const data = { message: 'Overloaded', isRetryable: true, responseHeaders: { 'set-cookie': 'SECRET-cookie' } };
  store.session('ses_a', [user(1, text('Hello')), assistant(2, { error: { name: 'APIError', data } })], {
    title: 'Plain title',
  });
  store.db.exec("UPDATE session SET share_url = 'https://example.com/SECRET-share'");
  for (const table of ['account', 'control_account', 'credential', 'session_share']) {
    store.db.exec(
      `CREATE TABLE ${table} (id, session_id, data); INSERT INTO ${table} VALUES ('a', 'ses_a', 'SECRET-${table}')`,
    );
  }
  put(join(dataFolder(home), 'auth.json'), '{"key":"SECRET-file"}');
  const indexed = await indexHome(home);
  const [session] = indexed.sessions();
  const raw = (row) => indexed.engine.run('rawRecord', { id: session.id, ref: { part: 'opencode.db', row, bytes: 0 } });

  const [{ parts }] = opencode.discover(dataFolder(home), new Scanner());
  const rows = [...(await opencode.readRows(parts[0]))].map(({ row }) => row);
  expect([parts.length, rows]).toEqual([
    1,
    ['session/ses_a', 'message/msg_00000', 'message/msg_00002', 'part/prt_00001'],
  ]);
  const shown = JSON.stringify([await Promise.all(rows.map(raw)), indexed.events()]);
  expect(shown).toContain('Overloaded');
  expect(shown).not.toContain('SECRET');
  await expect(raw('credential/a')).rejects.toThrow();
  const files = readdirSync(indexed.dataDir).map((name) => join(indexed.dataDir, name));
  const stored = Buffer.concat(files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path)));
  expect([stored.includes('Plain title'), stored.includes('SECRET')]).toEqual([true, false]);
});

test.each([
  ['a new message', (store) => store.append('ses_b', [user(9, text('More'))])],
  [
    'a part that is rewritten in place',
    ({ db }) => db.exec("UPDATE part SET data = replace(data, 'Hi', 'Hi there') WHERE session_id = 'ses_b'"),
  ],
  ['a new title', ({ db }) => db.exec("UPDATE session SET title = 'Renamed' WHERE id = 'ses_b'")],
])('%s re-reads its session alone', async (_change, change) => {
  const home = scratch();
  const store = liveStore(home);
  for (let index = 0; index < 20; index++)
    store.session(`ses_${index}`, [user(index, text(`Task ${index}`.repeat(500)))], { at: index });
  store.session('ses_b', [user(50, text('Hi'))], { at: 50 });
  const indexed = await indexHome(home);
  const revisions = new Map(indexed.sessions().map(({ id, revision }) => [id, revision]));
  const before = indexed.engine.indexer.bytesRead;
  change(store);
  await indexed.refresh();

  const changed = indexed.sessions().filter(({ id, revision }) => revisions.get(id) !== revision);
  expect(changed.map(({ nativeId }) => nativeId)).toEqual(['ses_b']);
  expect(indexed.engine.indexer.bytesRead - before).toBeLessThan(1000);
});

test('the change counter reveals an edit to a session that is no longer among the latest', async () => {
  const home = scratch();
  const store = liveStore(home);
  for (let index = 0; index < 20; index++) store.session(`ses_${index}`, [user(index, text('Before'))], { at: index });
  store.db.exec("CREATE TABLE event_sequence (aggregate_id, seq); INSERT INTO event_sequence VALUES ('ses_0', 1)");
  const indexed = await indexHome(home);
  store.db.exec(
    "UPDATE part SET data = replace(data, 'Before', 'Behind') WHERE session_id = 'ses_0'; UPDATE event_sequence SET seq = 2",
  );
  await indexed.refresh();
  expect(indexed.events(named(indexed, 'ses_0')).map(gist)).toEqual(['prompt: Behind']);
});

test('databases are found by channel and through the environment', async () => {
  const [home, elsewhere] = [scratch(), scratch()];
  const paths = [
    join(dataFolder(home), 'opencode-beta.db'),
    join(elsewhere, 'opencode', 'opencode.db'),
    join(elsewhere, 'opencode', 'own', 'work.sqlite'),
  ];
  for (const [index, path] of paths.entries()) liveStore(home, path).session(`ses_${index}`, [user(index, text('Hi'))]);
  const indexed = await indexHome(home, { storeEnv: { XDG_DATA_HOME: elsewhere, OPENCODE_DB: 'own/work.sqlite' } });
  expect(indexed.sessions().map(({ nativeId }) => nativeId)).toEqual(['ses_0', 'ses_1', 'ses_2']);
});

test('a broken row costs that row alone, and is named', async () => {
  const home = scratch();
  const store = liveStore(home);
  store.session('ses_a', [user(1, text('Lost')), assistant(2, {}, text('Kept'))]);
  store.db.exec(`UPDATE part SET data = '{"type":' WHERE id = 'prt_00001'`);
  const indexed = await indexHome(home);
  expect(indexed.events().map(gist)).toEqual(['reply: Kept']);
  expect(indexed.problems()).toMatchObject([{ path: store.path, message: expect.stringContaining('part/prt_00001') }]);
});
