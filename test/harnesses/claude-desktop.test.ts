import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeDesktop } from '../../main/harnesses/claude-desktop/index.ts';
import { sourceStamp } from '../../main/stores/cursor.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { scratchStore } from '../support/claude-reading.ts';
import { PROJECT, putIn, sessionId, Transcript } from '../support/claude-store.ts';
import { indexHome } from '../support/indexed.ts';

const MAC = 'Library/Application Support/Claude';

function metadata(home: string, fields: Record<string, unknown>, name = 'local_1', app = MAC): string {
  const stored = { sessionId: name, cliSessionId: sessionId(1), ...fields };
  return putIn(home, `${app}/claude-code-sessions/account/organisation/${name}.json`, stored);
}

function storeWithSession() {
  const store = scratchStore();
  new Transcript().note('custom-title', { customTitle: 'In the transcript' }).user('Go').save(store.home);
  return store;
}

test.each([
  MAC,
  'AppData/Roaming/Claude',
  'AppData/Local/Packages/Claude_x/LocalCache/Roaming/Claude',
  '.config/Claude',
])("a session that %s names is listed once, with the app's title and folder", async (app) => {
  const store = storeWithSession();
  metadata(store.home, { title: 'In the sidebar', originCwd: '/home/dev/origin' }, 'local_1', app);
  expect((await store.read()).sessions).toMatchObject([
    { harness: 'claude-desktop', nativeId: sessionId(1), title: 'In the sidebar', project: '/home/dev/origin' },
  ]);
});

test('the entrypoint alone makes a session the app’s, and its id does not change when metadata comes', async () => {
  const store = scratchStore();
  new Transcript(1, { entrypoint: 'claude-desktop' }).user('Go').save(store.home);
  const [before] = (await store.read()).sessions;
  expect(before?.harness).toBe('claude-desktop');
  metadata(store.home, { title: 'Named' });
  expect((await store.read()).sessions).toMatchObject([{ id: before?.id, title: 'Named' }]);
});

test('of two metadata files the later wins, and an earlier transcript keeps its own title', async () => {
  const store = storeWithSession();
  new Transcript(2).user('Before the clear').save(store.home);
  metadata(store.home, { title: 'Newer', priorCliSessionIds: [sessionId(2)] }, 'local_1');
  utimesSync(metadata(store.home, { title: 'Older' }, 'local_2'), 1000, 1000);
  const { session } = await store.read();
  expect([session(sessionId(1)), session(sessionId(2))]).toMatchObject([
    { harness: 'claude-desktop', title: 'Newer' },
    { harness: 'claude-desktop', title: 'Before the clear' },
  ]);
});

test('only named fields leave a metadata file, and a change to the others causes no new read', async () => {
  const { home } = storeWithSession();
  const sources = () => claudeDesktop.discover(join(home, MAC), new Scanner(), { home, env: {} });
  metadata(home, { title: 'A', remoteMcpServersConfig: [{ token: 'secret' }], futureField: 'secret' });
  const before = sources();
  const part = before[0]?.parts.at(-1);
  expect(part?.format === 'rows' && (await claudeDesktop.readRows?.(part))).toEqual([
    { row: 'local_1', value: { sessionId: 'local_1', cliSessionId: sessionId(1), priorCliSessionIds: [], title: 'A' } },
  ]);
  metadata(home, { title: 'A', lastFocusedAt: 5 });
  expect(sources().map(sourceStamp)).toEqual(before.map(sourceStamp));
});

test('the transcript is found where the environment has moved the stores', async () => {
  const { home } = scratchStore();
  new Transcript().user('Go').save(home, `elsewhere/projects/shop/${sessionId(1)}.jsonl`);
  metadata(home, { title: 'Moved' }, 'local_1', 'roaming/Claude');
  const storeEnv = { APPDATA: join(home, 'roaming'), CLAUDE_CONFIG_DIR: join(home, 'elsewhere') };
  expect((await indexHome(home, { storeEnv })).sessions()).toMatchObject([
    { harness: 'claude-desktop', title: 'Moved' },
  ]);
});

test('a damaged metadata file is named, and costs no session', async () => {
  const store = storeWithSession();
  const path = putIn(store.home, `${MAC}/claude-code-sessions/a/o/local_9.json`, '{"title":');
  metadata(store.home, { cliSessionId: sessionId(7) });
  const { sessions, problems } = await store.read();
  expect([sessions.map(({ title }) => title), problems]).toMatchObject([['In the transcript'], [{ path }]]);
});

test('Cowork has a private store, whose second log and uploads are no sessions', async () => {
  const store = scratchStore();
  const folder = `${MAC}/local-agent-mode-sessions/account/organisation/local_1`;
  const transcript = new Transcript(1, { cwd: '/sessions/calm-owl' }).user('Sort my files');
  transcript.save(store.home, `${folder}/${PROJECT}/${transcript.id}.jsonl`);
  transcript.save(store.home, `${folder}/audit.jsonl`);
  new Transcript(2).user('Uploaded').save(store.home, `${folder}/uploads/${PROJECT}/${sessionId(2)}.jsonl`);
  putIn(store.home, `${folder}.json`, { title: 'Tidy up', originCwd: '/home/dev/papers' });
  const { sessions, session } = await store.read();
  expect(sessions).toMatchObject([{ harness: 'claude-desktop', title: 'Tidy up', project: '/home/dev/papers' }]);
  expect(claudeDesktop.resume(session(transcript.id).facts)).toHaveProperty('unavailable');
});

test('a Code tab session resumes in the app', () => {
  expect(claudeDesktop.resume({ nativeId: 'abc' })).toMatchObject({
    command: ['claude', '--desktop', '--resume', 'abc'],
  });
});
