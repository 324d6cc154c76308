import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import zstd from '@mongodb-js/zstd';
import { describe, expect, onTestFinished, test } from 'vitest';
import { jsonLines } from '../../main/harnesses/common/sample-kit.ts';
import { openclaw } from '../../main/harnesses/openclaw/index.ts';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { gist, indexHome } from '../support/indexed.ts';
import {
  adopters,
  call,
  chain,
  header,
  message,
  reply,
  result,
  START,
  text,
  tokens,
  user,
  withId,
} from '../support/pi-entries.ts';
import { put, scratch } from '../support/scratch.ts';

const SESSIONS = '.openclaw/agents/main/sessions';
const SCHEMA = `
  CREATE TABLE transcript_events (session_id, seq, event_json, created_at, event_zstd, PRIMARY KEY (session_id, seq));
  CREATE TABLE session_windows (session_id, session_key, previous_session_id, reason, spawned_by, created_at);
  CREATE TABLE session_nodes (session_key PRIMARY KEY, current_session_id, label, entry_json);
  CREATE TABLE session_transcript_archives (session_id, generation, encoding, archive_blob, archive_name, archive_sha256);
  CREATE TABLE session_transcript_cold_archives (session_id, generation, storage, archive_blob, archive_name, archive_sha256);
  CREATE TABLE auth_profile_store (store_json);`;

const log = (id, entries) => [header(id), ...chain(entries)];
const packed = (records) => zstd.compress(Buffer.from(jsonLines(records)));
const titles = (indexed) =>
  indexed
    .sessions()
    .map(({ title }) => title)
    .sort();

/** An agent's database that stays open, as while the Gateway runs, so that its rows are only in the WAL. */
function agentDatabase(home, { agent = 'main', schema = SCHEMA } = {}) {
  const folder = join(home, '.openclaw/agents', agent, 'agent');
  mkdirSync(folder, { recursive: true });
  const db = openDatabase(join(folder, 'openclaw-agent.sqlite'));
  onTestFinished(() => db.close());
  db.pragma('journal_mode = WAL');
  db.exec(schema);
  const insert = (table, row) =>
    db
      .prepare(`REPLACE INTO ${table} (${Object.keys(row)}) VALUES (${Object.keys(row).fill('?')})`)
      .run(Object.values(row));
  const events = (session_id, entries) => {
    for (const [seq, event] of log(session_id, entries).entries()) {
      insert('transcript_events', { session_id, seq, event_json: JSON.stringify(event), created_at: START });
    }
  };
  const session = (session_id, entries, window = {}, node = {}) => {
    const { session_key = `key:${session_id}` } = window;
    events(session_id, entries);
    insert('session_windows', { session_id, session_key, created_at: START, ...window });
    insert('session_nodes', { session_key, current_session_id: session_id, ...node });
  };
  return { db, insert, events, session };
}

async function eventsOf(entries) {
  const home = scratch();
  put(join(home, SESSIONS, 'one.jsonl'), log('one', entries));
  const indexed = await indexHome(home);
  return { events: indexed.events(), session: indexed.sessions()[0] };
}

describe('the database', () => {
  test('a change to one session re-reads that session alone, through the WAL', async () => {
    const home = scratch();
    const store = agentDatabase(home);
    store.session(
      'long',
      Array.from({ length: 250 }, (_, at) => user(`turn ${at}`)),
    );
    store.session('short', [user('a')]);
    const indexed = await indexHome(home);
    const before = indexed.engine.indexer.bytesRead;
    const grown = [user('a'), reply('A')];
    store.events('short', grown);
    await indexed.refresh();
    expect(
      indexed
        .sessions()
        .map(({ events }) => events)
        .sort(),
    ).toEqual([2, 250]);
    expect(indexed.engine.indexer.bytesRead - before).toBe(
      log('short', grown)
        .map((event) => JSON.stringify(event))
        .join('').length,
    );
  });

  test('a compressed event is read, and a damaged one costs only itself', async () => {
    const home = scratch();
    const store = agentDatabase(home);
    const entries = [user('a'), reply('A'), reply('lost'), user('b')];
    store.session('one', entries);
    const pack = store.db.prepare('UPDATE transcript_events SET event_json = NULL, event_zstd = ? WHERE seq = ?');
    pack.run(await packed([chain(entries)[1]]), 2);
    pack.run(Buffer.from('not a frame'), 3);
    const indexed = await indexHome(home);
    expect(indexed.events().map(gist)).toEqual(['prompt: a', 'reply: A', 'prompt: b']);
    expect(indexed.problems().map((problem) => problem.message)).toEqual([
      'transcript_events/3: Bytes 0 to 11 are not Zstandard data',
    ]);
  });

  test('an early schema has events and nothing else, and its file is recognised alone', async () => {
    const home = scratch();
    const store = agentDatabase(home, {
      schema: 'CREATE TABLE transcript_events (session_id, seq, event_json, created_at)',
    });
    store.events('one', [user('early')]);
    expect(titles(await indexHome(home))).toEqual(['early']);
    expect(adopters(HARNESSES, store.db.name, readFileSync(store.db.name, 'utf8'))).toEqual(['openclaw']);
  });

  test('no login reaches our data folder', async () => {
    const home = scratch();
    const store = agentDatabase(home);
    const entry_json = JSON.stringify({ contextTokens: 200_000, delivery: { token: 'SECRET-1' } });
    store.session('one', [user('a')], {}, { label: 'Visible title', entry_json });
    store.insert('auth_profile_store', { store_json: 'SECRET-2' });
    const indexed = await indexHome(home);
    const files = readdirSync(indexed.dataDir).filter((name) => name.includes('.db'));
    const stored = files.map((name) => readFileSync(join(indexed.dataDir, name), 'latin1')).join('');
    expect([stored.includes('Visible title'), stored.includes('SECRET')]).toEqual([true, false]);
    expect(indexed.sessions()[0].facts.contextWindow).toBe(200_000);
  });

  test('a rewind is a fork under the same key, and a reset is no relative', async () => {
    const home = scratch();
    const store = agentDatabase(home);
    const turn = [user('a'), reply('A', { usage: tokens(100) })];
    const rewound = [
      { type: 'leaf', targetId: null },
      { ...user('b'), parentId: null },
      reply('B', { usage: tokens(50) }),
    ];
    store.session('old', turn, { session_key: 'agent:main:main' });
    store.session('new', [...turn, ...rewound], { session_key: 'agent:main:main', previous_session_id: 'old' });
    store.session('fresh', [{ ...user('c'), id: 'other' }], { previous_session_id: 'new', reason: 'reset' });
    const indexed = await indexHome(home);
    const [old, current, fresh] = ['old', 'new', 'fresh'].map((id) => withId(indexed, id));
    expect(indexed.events(current).map(gist)).toEqual([
      'prompt: a (inherited) (abandoned)',
      'reply: A (inherited) (abandoned)',
      'prompt: b',
      'reply: B',
    ]);
    expect([current.parentId, current.usage.input, fresh.parentId]).toEqual([old.id, 50, null]);
    expect([old, current].map(({ facts }) => openclaw.resume(facts).command)).toEqual([
      undefined,
      ['openclaw', 'tui', '--session', 'agent:main:main'],
    ]);
  });

  test("a subagent belongs to the id that its parent's key had at the time, in whichever agent", async () => {
    const home = scratch();
    const [main, helper] = [agentDatabase(home), agentDatabase(home, { agent: 'helper' })];
    const spawn = [
      call('tool_call', { id: 'sessions_spawn', args: { task: 'Look' } }),
      result('', { details: { result: { details: { childSessionKey: 'key:child' } } } }),
    ];
    main.session('then', spawn, { session_key: 'agent:main:main' });
    main.session('now', [user('b')], { session_key: 'agent:main:main', created_at: START + 9000 });
    helper.session('child', [user('[Subagent Context] Depth 1.\n\n[Subagent Task]\n\nLook\n\nBegin. Now.')], {
      spawned_by: 'agent:main:main',
      created_at: START + 1000,
    });
    const indexed = await indexHome(home);
    const [parent, child] = [withId(indexed, 'then'), withId(indexed, 'child')];
    expect([child.parentId, child.title, indexed.events(parent)[0].tool.childKey]).toEqual([
      parent.id,
      'Look',
      'child',
    ]);
  });

  test('deleted and cold transcripts are read, from cells and from files', async () => {
    const home = scratch();
    const store = agentDatabase(home);
    const cold = (id) =>
      packed([
        { kind: 'header', version: 1, sessionId: id },
        ...log(id, [user(id)]).map((event, seq) => ({
          kind: 'event',
          row: { seq, event_json: JSON.stringify(event) },
        })),
        { kind: 'fts', row: { text: id } },
      ]);
    const row = (session_id, fields) => ({
      session_id,
      generation: 'g',
      archive_name: `${session_id}.jsonl.zst`,
      ...fields,
    });
    store.insert(
      'session_transcript_archives',
      row('deleted', { encoding: 'zstd', archive_blob: await packed(log('deleted', [user('deleted')])) }),
    );
    store.insert(
      'session_transcript_cold_archives',
      row('cell', { storage: 'sqlite', archive_blob: await cold('cell') }),
    );
    for (const id of ['file', 'missing'])
      store.insert('session_transcript_cold_archives', row(id, { storage: 'file' }));
    put(join(home, SESSIONS, 'cold/file.jsonl.zst'), await cold('file'));
    const indexed = await indexHome(home);
    expect(titles(indexed)).toEqual(['cell', 'deleted', 'file']);
    expect(indexed.problems().map((problem) => problem.message)).toEqual([
      'The transcript of session missing is missing',
    ]);
    const session = withId(indexed, 'file');
    const raw = await indexed.engine.run('rawRecord', { id: session.id, ref: indexed.events(session)[0].records[0] });
    expect(raw.text).toContain('content');
  });
});

test('past sessions are found among the files, traces and checkpoints are not, and the database wins', async () => {
  const home = scratch();
  const file = (name, id, said = id) => put(join(home, name), log(id, [user(said)]));
  agentDatabase(home).session('both', [user('database')]);
  file(`${SESSIONS}/both.jsonl`, 'both', 'stale');
  file(`${SESSIONS}/live.jsonl`, 'live');
  file(`${SESSIONS}/live.checkpoint.1234.jsonl`, 'checkpoint');
  file(`${SESSIONS}/live.trajectory.jsonl`, 'trace');
  file(`${SESSIONS}/reset.jsonl.reset.2026-05-01T09-00-00.000Z`, 'reset');
  put(
    join(home, SESSIONS, 'gone.jsonl.deleted.2026-05-01T09-00-00.000Z.zst'),
    await packed(log('gone', [user('gone')])),
  );
  put(
    join(home, SESSIONS, 'sessions.json'),
    JSON.stringify({ 'agent:main:main': { sessionId: 'live', label: 'labelled' } }),
  );
  file('.openclaw/agents/main/session-sqlite-import-archive/old.jsonl.imported-1', 'old');
  file('.openclaw-work/agents/main/sessions/profile.jsonl', 'profile');
  file('state/agents/main/sessions/moved.jsonl', 'moved');
  symlinkSync(join(home, '.openclaw'), join(home, '.clawdbot'), 'junction');
  const indexed = await indexHome(home, { storeEnv: { OPENCLAW_STATE_DIR: '~/state' } });
  expect(titles(indexed)).toEqual(['database', 'gone', 'labelled', 'moved', 'old', 'profile', 'reset']);
  expect(indexed.db.prepare('SELECT count(*) FROM sources').pluck().get()).toBe(8);
});

test('only what a person typed is a prompt, and only what a model said is a reply', async () => {
  const sender = 'Sender (untrusted metadata):\n```json\n{"id":1}\n```\n\n';
  const { events, session } = await eventsOf([
    user([text(`${sender}[Fri 2026-05-01 09:00 UTC] [urgent] Fix it`)]),
    user('Read HEARTBEAT.md if it exists.'),
    user('[cron:7 nightly] Back up'),
    user('Report', { provenance: { kind: 'inter_session' } }),
    user('Hidden', { display: false }),
    reply('NO_REPLY', { usage: tokens(5) }),
    reply('Sent', { model: 'delivery-mirror', usage: tokens(99) }),
  ]);
  expect(events.map(({ kind, label, text: said }) => `${kind} ${label ?? said}`)).toEqual([
    'context Sender',
    'prompt [urgent] Fix it',
    'context Heartbeat',
    'context Scheduled job',
    'context From another session',
    'context From the harness',
    'notice No reply',
    'notice Delivered',
  ]);
  expect([session.usage.input, session.models]).toEqual([5, ['gpt-5']]);
});

test('a command fails by its exit code, also when it ends in the background or is wrapped', async () => {
  const running = (sessionId) => result('Still running', { details: { status: 'running', sessionId } });
  const nested = message('custom', { customType: 'openclaw.nested-tool.v1', details: { parentToolCallId: 'c' } });
  const { events } = await eventsOf([
    ...[call('exec', { command: 'slow' }), running('p1'), call('exec', { command: 'server' }), running('p2')],
    ...[
      call('process', { sessionId: 'p1' }),
      result('', { details: { status: 'completed', sessionId: 'p1', exitCode: 4 } }),
    ],
    ...[call('tool_call', { id: 'exec', args: { command: 'inner' } }), nested],
    result('{}', { details: { result: { content: [text('no')], details: { exitCode: 1 } } } }),
  ]);
  expect(events.map((event) => [gist(event), event.tool.exitCode, event.copies])).toEqual([
    ['shell slow failed', 4, 1],
    ['shell server none', undefined, 1],
    ['other ok', undefined, 1],
    ['shell inner failed', 1, 2],
  ]);
});
