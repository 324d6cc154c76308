import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { EVERY_STEP } from '../support/every-step.ts';
import { gist, indexHome, writeSample } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { put, scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('an 80 MB line of inline images keeps its event, and its bytes out of the index', async () => {
  const home = scratch();
  const [prompt, reply] = turns('s', 1);
  const picture = randomBytes(20_000_000);
  const image = {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: picture.toString('base64') },
  };
  putTranscript(home, 's', [
    { ...prompt, message: { role: 'user', content: [{ type: 'text', text: 'Look' }, image, image, image] } },
    reply,
  ]);
  const indexed = await indexHome(home);
  expect(indexed.events().map(gist)).toEqual(['prompt: Look', 'reply: answer 0']);
  expect(indexed.db.pragma('page_count', { simple: true })).toBeLessThan(200);
  const { bytes } = await indexed.engine.run('image', { id: indexed.sessions()[0].id, seq: 0, index: 2 });
  expect(picture.equals(bytes)).toBe(true);
});

test('a record nested without end costs only itself', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}\n${asText(turns('s', 1))}`);
  const indexed = await indexHome(home);
  expect(indexed.events()).toHaveLength(2);
  expect(indexed.problems()).toMatchObject([
    { path, line: 1, message: 'The JSON is nested more than 500 levels deep' },
  ]);
});

test('a source that kills its worker becomes a problem, and the others are read', async () => {
  const home = scratch();
  // Enough of them for the command to use threads.
  for (let at = 0; at < 310; at++) putTranscript(home, `good-${at}`);
  const path = putTranscript(home, 'fatal');
  const saboteur = put(
    join(scratch(), 'saboteur.cjs'),
    `const fs = require('fs'), { openSync } = fs;
     if (!require('worker_threads').isMainThread) fs.openSync = (path, ...rest) => {
       if (String(path).endsWith('fatal.jsonl')) process.exit(1);
       return openSync(path, ...rest);
     };`,
  );
  const cli = commandLine(home, {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(saboteur)}`, CARRYOVER_ARCHIVE: 'off' },
  });
  expect(await cli.json('index')).toMatchObject({
    sessions: 310,
    problems: [{ path, message: expect.stringContaining('thread') }],
  });
});

test.each([
  ['renamed', (path) => renameSync(path, path.replace('s.jsonl', 't.jsonl')), [2]],
  ['deleted', (path) => rmSync(path), []],
  ['appended to', (path) => appendFileSync(path, asText(turns('s', 1, { from: 1 }))), [4]],
])('a file that is %s between being found and being read ends up right', async (_case, change, events) => {
  const home = scratch();
  const indexed = await indexHome(home);
  const path = putTranscript(home, 's');
  const jobs = await indexed.engine.run('plan', ['claude-code']);
  change(path);
  await indexed.engine.indexer.read(jobs);
  await indexed.refresh();
  expect([indexed.sessions().map((session) => session.events), indexed.problems()]).toEqual([events, []]);
});

test('a full disk stops indexing with its cause, and the next pass completes it', async () => {
  const home = scratch();
  const indexed = await indexHome(home);
  indexed.db.pragma(`max_page_count = ${indexed.db.pragma('page_count', { simple: true }) + 2}`);
  putTranscript(home, 's', turns('s', 2000));
  await expect(indexed.refresh()).rejects.toThrow('disk is full');
  indexed.db.pragma('max_page_count = 1000000');
  await indexed.refresh();
  expect([indexed.sessions().map(({ events }) => events), indexed.problems()]).toEqual([[4000], []]);
});

test('a disk that refuses a commit in the middle of a long session stops the command, which names the file', async () => {
  const home = scratch();
  const cli = commandLine(home);
  await cli.json('list');
  putTranscript(home, 's', turns('s', 6000, { padding: 1500 }));
  const command = [process.execPath, BIN, 'list', '--home', home, '--data-dir', cli.dataDir];
  const options = { env: cleanEnv(), encoding: 'utf8', timeout: 50_000 };
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1000; exec "$@"', 'sh', ...command], options);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Cannot write ${join(cli.dataDir, 'index.db')}: disk`)]);
  expect((await cli.json('usage')).total.input).toBe(60_000);
});

/** Leaves the header and the schema, so that the file opens. */
function damage(path, fromPage) {
  writeFileSync(path, readFileSync(path).fill(0xff, fromPage * 4096));
}

test('an index that is damaged in the middle is rebuilt, by a command and behind the window', async () => {
  const home = scratch();
  putTranscript(home, 's', turns('s', 3000));
  const cli = commandLine(home);
  const [{ id }] = await cli.json('list');
  damage(join(cli.dataDir, 'index.db'), 60);
  expect((await cli.json('usage')).total.input).toBe(30_000);

  damage(join(cli.dataDir, 'index.db'), 60);
  const server = await startServer(home, { dataDir: cli.dataDir });
  await expect.poll(async () => (await server.api(`sessions/${id}/usage`)).error, { timeout: 60_000 }).toBeUndefined();
});

test('a block that SQLite finds sound but that cannot be unpacked rebuilds the index too', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', turns('s', 3));
  const cli = commandLine(home);
  const [{ id }] = await cli.json('list');
  const spoil = () => {
    const db = openDatabase(join(cli.dataDir, 'index.db'));
    db.exec('UPDATE blocks SET packed = unhex(hex(substr(packed, 1, 20)) || hex(zeroblob(40)))');
    db.close();
  };
  spoil();
  expect(await cli.run('show', id, '--json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is cut short'),
  });
  expect((await cli.json('show', id)).events).toHaveLength(6);

  spoil();
  appendFileSync(path, asText(turns('s', 1, { from: 3 })));
  expect(await cli.json('index')).toEqual({ sessions: 1, problems: [] });
  expect((await cli.json('show', id)).events).toHaveLength(8);

  spoil();
  const mcp = await connectMcp(home, scratch(), { dataDir: cli.dataDir, flags: ['--all-projects'] });
  expect(await mcp.call('list_sessions')).toContain('question 0');
});

test('an archive that is damaged in the middle is set aside and named, and a new one is begun', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const cli = commandLine(home);
  await cli.json('index');
  damage(join(cli.dataDir, 'archive.db'), 7);
  appendFileSync(path, asText(turns('s', 1, { from: 1 })));
  const { stderr, status } = await cli.run('index');
  const aside = readdirSync(cli.dataDir).find((name) => /^archive\.db\.damaged-\d+$/.test(name));
  expect([status, stderr]).toEqual([0, expect.stringContaining(`set aside as ${join(cli.dataDir, aside)}`)]);
  expect((await cli.json('archive')).kept).toBe(1);
});

test('no command opens a connection or looks a name up', async () => {
  const [home, folder] = [scratch(), scratch()];
  const log = join(folder, 'attempts');
  const trap = put(
    join(folder, 'trap.cjs'),
    `const refuse = () => { require('fs').appendFileSync(${JSON.stringify(log)}, new Error().stack); throw new Error('network'); };
     const dns = require('dns'), { lookup } = dns;
     dns.lookup = (name, ...rest) => (process.argv.includes('serve') && name === '127.0.0.1' ? lookup(name, ...rest) : refuse());
     require('net').Socket.prototype.connect = globalThis.fetch = refuse;`,
  );
  await writeSample(home, 'claude-code', EVERY_STEP);
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(trap)}` };
  const cli = commandLine(home, { env });
  const [{ id }] = await cli.json('list');
  const onSession = ['show', 'audit', 'baton', 'export', 'checkpoint'].map((name) => [name, id]);
  for (const args of [['index'], ['usage'], ['doctor'], ['search', 'the'], ['matrix'], ...onSession])
    expect([args, (await cli.run(...args)).status]).toEqual([args, 0]);

  const { dataDir } = cli;
  const own = [BIN, '--home', home, '--data-dir', dataDir];
  const input = JSON.stringify({ session_id: 'new', cwd: '/work/atlas', source: 'startup' });
  spawnSync(process.execPath, [...own, 'hook', 'claude-code', 'session-start'], { env: cleanEnv(env), input });
  const server = { command: process.execPath, args: [...own, 'mcp', '--all-projects'], env };
  expect(await (await connectMcp(home, folder, { server })).call('list_sessions')).toContain(id.slice(0, 8));
  const { api, settled } = await startServer(home, { dataDir, env });
  await settled();
  expect((await api('search?query=the')).total).toBeGreaterThan(0);
  expect([existsSync(log), existsSync(join(dataDir, 'hooks.log'))]).toEqual([false, false]);
});
