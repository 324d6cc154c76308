import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hiderFor } from '../../main/engine/session-secrets.ts';
import { edit, prompt, reply, repository, sessionWith, shell } from '../support/baton.ts';
import { indexHome, SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { put, scratch } from '../support/scratch.ts';
import { PASSWORD } from '../support/secrets.ts';

test('takes a password out of a range and a snippet when only another event names it as one', async () => {
  const cwd = scratch();
  const steps = [prompt('Log in.'), shell('cat .env', `DB_PASSWORD=${PASSWORD}`), reply(`It refuses ${PASSWORD}.`)];
  const { home, id } = await sessionWith(steps, { cwd });
  const { call } = await connectMcp(home, cwd);
  expect((await call('read_session', { session: id, from: -1 })).split('\n\n').slice(1)).toEqual([
    '[2] Agent\n  It refuses [REDACTED:secret].',
    'This is the end of the session.',
  ]);
  expect((await call('search_sessions', { query: 'refuses' })).split('\n').slice(1)).toEqual([
    '  [2] reply: It refuses [REDACTED:secret].',
  ]);
});

test('reads a session for its secrets once, until it changes', async () => {
  const home = scratch();
  const write = (id, ...steps) => writeSample(home, 'claude-code', [prompt('Log in.'), ...steps], { id });
  await write(SAMPLE_ID);
  await write(SAMPLE_ID.replace('3', '4'));
  const { db, sessions, refresh } = await indexHome(home);
  const hiders = () => new Map(sessions().map((session) => [session.nativeId, hiderFor(db, session)]));
  const before = hiders();
  expect(hiders()).toEqual(before);
  expect(before.get(SAMPLE_ID)(PASSWORD)).toBe(PASSWORD);

  await write(SAMPLE_ID, shell('cat .env', `DB_PASSWORD=${PASSWORD}`));
  await refresh();
  expect(hiders().get(SAMPLE_ID)(PASSWORD)).toBe('[REDACTED:secret]');
});

const NAMING = shell('cat .env', `DB_PASSWORD=${PASSWORD}`);

test('takes it out of a title', async () => {
  const cwd = scratch();
  const { home, id } = await sessionWith([prompt(`Log in with ${PASSWORD}.`), NAMING, reply('Done.')], { cwd });
  const { call } = await connectMcp(home, cwd);
  expect(await call('list_sessions', {})).toContain('· Log in with [REDACTED:secret]');
  expect(await call('save_handoff', { session: id })).toContain('· Log in with [REDACTED:secret]');
});

test('lists sessions while another process holds the index, and stores their secrets once it is free', async () => {
  const [home, cwd, dataDir] = [scratch(), scratch(), scratch()];
  await writeSample(home, 'claude-code', [prompt(`Log in with ${PASSWORD}.`), NAMING, reply('Done.')], { cwd });
  const { db } = await indexHome(home, { dataDir });
  const { call } = await connectMcp(home, cwd, { dataDir });
  const stored = () => db.prepare('SELECT count(*) FROM checkpoints').pluck().get();
  db.exec('BEGIN; DELETE FROM checkpoints');
  expect(await call('list_sessions', {})).toContain('· Log in with [REDACTED:secret]');
  db.exec('COMMIT');
  expect(stored()).toBe(0);
  await call('list_sessions', {});
  expect(stored()).toBe(1);
});

test('takes it out of code that is given back, whether or not the file has changed', async () => {
  const code = `function open() {\n  return connect('${PASSWORD}');\n}\n`;
  const { folder } = repository({ 'db.js': code });
  const steps = [prompt('Log in.'), NAMING, edit('db.js', 'null', 'connect()'), reply('Done.')];
  const session = await sessionWith(steps, { cwd: folder });
  await session.save();
  const { call } = await connectMcp(session.home, folder);
  for (const [content, label] of [
    [code, 'Unchanged since the baton'],
    [`${code}// more\n`, 'the snapshot and the current code are the same'],
    [code.replace('connect', 'login'), 'Current, changed since the baton'],
  ]) {
    put(join(folder, 'db.js'), content);
    const answer = await call('rehydrate', { file: 'db.js', symbols: ['open'] });
    expect(answer).toContain(label);
    expect(answer).not.toContain(PASSWORD);
  }
});
