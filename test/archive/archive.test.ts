import { randomBytes } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openArchive } from '../../main/archive/database.ts';
import { addPath, removePath } from '../../main/engine/source-settings.ts';
import { ARCHIVE_STAGE } from '../../main/engine/stages.ts';
import { deleteIndex } from '../../main/index/database.ts';
import { facetsOf } from '../../main/index/query/facets.ts';
import { usageReport } from '../../main/index/usage/report.ts';
import { changeSettings } from '../../main/user/settings.ts';
import { commandLine } from '../support/cli.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

async function archived(home) {
  const indexed = await indexHome(home);
  await indexed.archive();
  const count = (table) => indexed.engine.context.archive().prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  const set = (changed) => changeSettings(indexed.dataDir, ({ archive }) => ({ archive: { ...archive, ...changed } }));
  return { ...indexed, count, set, status: () => indexed.engine.run('archiveStatus', null) };
}

/** Lines that do not compress, so that sizes tell what was stored. */
function noisy(id, count, from = 0) {
  return turns(id, count, { from }).map((line) => ({ ...line, noise: randomBytes(6000).toString('base64') }));
}

const presence = (indexed) =>
  Object.fromEntries(indexed.sessions().map(({ nativeId, sourceGone }) => [nativeId, sourceGone]));

test('an append stores only what is new, and restores byte for byte with a fresh time', async () => {
  const home = scratch();
  const path = putTranscript(home, 's', noisy('s', 200));
  const indexed = await archived(home);
  const newChunks = indexed.engine.context.archive().prepare('SELECT max(n) FROM chunks').pluck();
  const before = newChunks.get();
  appendFileSync(path, `${asText(noisy('s', 1, 200))}{"half-writ`);
  utimesSync(path, 1000, 1000);
  await indexed.archive();
  expect([newChunks.get() - before <= 2, indexed.count('versions'), indexed.count('chunks')]).toEqual([
    true,
    1,
    indexed.count('pieces'),
  ]);

  const original = readFileSync(path);
  rmSync(join(home, '.claude'), { recursive: true });
  await indexed.refresh();
  const [session] = indexed.sessions();
  expect(session).toMatchObject({ sourceGone: true, prompts: 201, usage: { input: 2010 } });
  expect(await indexed.engine.run('restore', session.id)).toEqual({ written: [path], skipped: [] });
  expect([readFileSync(path).equals(original), readdirSync(dirname(path))]).toEqual([true, ['s.jsonl']]);
  expect(statSync(path).mtimeMs).toBeGreaterThan(Date.UTC(2020, 0));
});

test('restoring never overwrites, and never writes outside the folder of the harness', async () => {
  const [home, elsewhere] = [scratch(), scratch()];
  const path = putTranscript(home, 'mine');
  const far = putTranscript(elsewhere, 'far');
  const indexed = await indexHome(home);
  addPath(indexed.engine.context.locations, elsewhere);
  await indexed.archive();
  rmSync(far);
  removePath(indexed.engine.context.locations, elsewhere);
  await indexed.refresh();
  const restore = (name) =>
    indexed.engine.run('restore', indexed.sessions().find(({ nativeId }) => nativeId === name).id);
  put(path, 'something else');
  await expect(restore('mine')).rejects.toThrow(`${path} exists with other content`);
  await expect(restore('far')).rejects.toThrow("is outside the harness's folder");
  expect([readFileSync(path, 'utf8'), existsSync(far)]).toEqual(['something else', false]);
});

test('only a rewrite that loses events leaves an earlier version, and each request still counts once', async () => {
  const home = scratch();
  putTranscript(home, 's', turns('s', 3));
  const indexed = await archived(home);
  const rewrite = async (lines) => {
    putTranscript(home, 's', lines);
    await indexed.archive();
    return indexed
      .sessions()
      .map(({ relation, usage, sourceGone }) => `${relation} ${usage?.input} ${sourceGone}`)
      .sort();
  };
  expect(await rewrite(turns('s', 3).map((line) => ({ migrated: true, ...line })))).toEqual(['null 30 false']);
  expect(await rewrite(turns('s', 2))).toEqual(['null 20 false', 'version 10 true']);
  const version = indexed.sessions().find(({ relation }) => relation === 'version');
  expect(
    indexed
      .events(version)
      .filter(({ inherited }) => !inherited)
      .map(gist),
  ).toEqual(['prompt: question 2', 'reply: answer 2']);
  expect(await rewrite(turns('s', 1))).toEqual(['null 10 false', 'version 10 true', 'version 10 true']);

  const shrunk = JSON.parse(JSON.stringify(turns('s', 1)).replace('answer 0', 'ans'));
  expect(await rewrite(shrunk)).toHaveLength(4);
  expect(await rewrite('')).toHaveLength(4);
});

test('an earlier version adds its requests to the totals, but is no further session', async () => {
  const home = scratch();
  putTranscript(home, 's', turns('s', 3));
  const indexed = await archived(home);
  putTranscript(home, 's', turns('s', 2));
  await indexed.archive();
  const { id } = indexed.sessions().find(({ relation }) => relation === null);
  const report = usageReport(indexed.db, { by: 'harness' });
  expect(report).toMatchObject({ total: { sessions: 1, input: 30 }, costliestSessions: [{ id, input: 30 }] });
  expect(usageReport(indexed.db, { by: 'model', sessions: [id] }).total.input).toBe(20);
  expect(facetsOf(indexed.db)).toMatchObject({ sessions: 1, recovered: 1, projects: [{ sessions: 1 }] });
  expect(await indexed.status()).toMatchObject({ kept: 1, recovered: 0 });
});

test('a file that the harness moves is one session with one copy', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const indexed = await archived(home);
  renameSync(dirname(path), `${dirname(path)}-renamed`);
  await indexed.archive();
  expect([presence(indexed), indexed.count('versions')]).toEqual([{ s: false }, 1]);
});

test('a disk that is not mounted is no deletion, also after the index is rebuilt', async () => {
  const [home, mount] = [scratch(), join(scratch(), 'disk')];
  putTranscript(mount, 's');
  const indexed = await indexHome(home);
  addPath(indexed.engine.context.locations, mount);
  await indexed.archive();
  renameSync(mount, `${mount}-away`);
  mkdirSync(mount);
  await indexed.refresh();
  expect(presence(indexed)).toEqual({ s: false });
  await expect(indexed.engine.run('restore', indexed.sessions()[0].id)).rejects.toThrow('is out of reach');
  expect(readdirSync(mount)).toEqual([]);
  await indexed.engine.close();
  deleteIndex(indexed.dataDir);
  expect(presence(await indexHome(home, { dataDir: indexed.dataDir }))).toEqual({ s: false });
});

test('nothing is copied unasked, and a command that copies says so', async () => {
  const home = scratch();
  putTranscript(home, 's');
  const indexed = await indexHome(home);
  await indexed.engine.indexer.runStages([ARCHIVE_STAGE], 'background');
  const path = join(indexed.dataDir, 'archive.db');
  const { dataDir } = indexed;
  await commandLine(home, { dataDir }).run('list');
  await commandLine(home, { dataDir, env: { CARRYOVER_ARCHIVE: 'off' } }).run('index');
  expect(existsSync(path)).toBe(false);
  expect((await commandLine(home, { dataDir }).run('index')).stderr).toContain(`are kept in ${path}`);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('exclusions and the age limit drop copies, but never the only one', async () => {
  const home = scratch();
  const lost = putTranscript(home, 'lost', turns('lost', 1, { cwd: '/work/secret' }));
  putTranscript(home, 'secret', turns('secret', 1, { cwd: '/work/secret' }));
  putTranscript(home, 'plain');
  const indexed = await archived(home);
  rmSync(lost);
  const keptAfter = async (settings) => {
    indexed.set(settings);
    await indexed.archive();
    return [(await indexed.status()).kept, indexed.count('versions')];
  };
  expect(await keptAfter({ excludedProjects: ['/work/secret'] })).toEqual([2, 2]);
  expect(await keptAfter({ excludedProjects: [], excludedHarnesses: ['claude-code'] })).toEqual([1, 1]);
  expect(await keptAfter({ excludedHarnesses: [] })).toEqual([3, 3]);
  expect(await keptAfter({ maxAgeDays: 1 })).toEqual([1, 1]);
  expect(presence(indexed)).toEqual({ lost: true, secret: false, plain: false });
});

test('excluding a project drops a copy that is out of date, unless it holds what the harness has lost', async () => {
  const home = scratch();
  const grown = putTranscript(home, 'grown');
  putTranscript(home, 'cut', turns('cut', 2));
  const indexed = await archived(home);
  appendFileSync(grown, asText(turns('grown', 1, { from: 1 })));
  putTranscript(home, 'cut', turns('cut', 1));
  indexed.set({ excludedProjects: ['/work/atlas'] });
  await indexed.archive();
  const versions = indexed.sessions().filter(({ relation }) => relation === 'version');
  expect([indexed.count('versions'), versions.map((version) => gist(indexed.events(version).at(-1)))]).toEqual([
    1,
    ['reply: answer 1'],
  ]);
});

test('a file that gives no session yet is kept, unless its own harness is excluded', async () => {
  const home = scratch();
  putTranscript(home, 's', [{ type: 'from-a-later-release' }]);
  const indexed = await archived(home);
  const keptWithout = async (harness) => {
    indexed.set({ excludedHarnesses: [harness] });
    await indexed.archive();
    return indexed.count('versions');
  };
  expect([await keptWithout('codex'), await keptWithout('claude-code')]).toEqual([1, 0]);
});

test('at the cap copying stops and says so, and nothing is evicted', async () => {
  const home = scratch();
  const first = putTranscript(home, 'first', noisy('first', 50));
  const indexed = await archived(home);
  rmSync(first);
  indexed.set({ maxGigabytes: 0.001 });
  putTranscript(home, 'second', noisy('second', 100));
  await indexed.archive();
  expect(await indexed.status()).toMatchObject({ kept: 1, recovered: 1, overCap: 1 });
  indexed.set({ maxGigabytes: 1 });
  await indexed.archive();
  expect(await indexed.status()).toMatchObject({ kept: 2, recovered: 1, overCap: 0 });
});

test('a full disk is said, and costs no copy that was there', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const indexed = await archived(home);
  indexed.engine.context.archive().pragma('max_page_count = 30');
  appendFileSync(path, asText(noisy('s', 100, 1)));
  await expect(indexed.archive()).rejects.toThrow(/The disk that holds .*archive\.db is full/);
  rmSync(path);
  await indexed.refresh();
  expect(indexed.events().map(gist)).toEqual(['prompt: question 0', 'reply: answer 0']);
});

test('a list says that no copies are kept, until the user has decided or some are', async () => {
  const home = scratch();
  putTranscript(home, 's');
  for (const step of [['archive', 'off'], ['index']]) {
    const { run } = commandLine(home);
    expect((await run('list')).stderr).toContain('No copies are kept');
    expect((await run('list', '--json')).stderr).toBe('');
    await run(...step);
    expect((await run('list')).stderr).toBe('');
  }
});

test('an empty archive does not silence the note that no copies are kept', async () => {
  const home = scratch();
  const { run, dataDir } = commandLine(home);
  openArchive(dataDir).close();
  putTranscript(home, 's');
  expect((await run('list')).stderr).toContain('No copies are kept');
});

test('copies still count after the index is rebuilt, though nothing is copied then', async () => {
  const home = scratch();
  for (const id of ['s', 'v']) putTranscript(home, id);
  const { dataDir, json, run } = commandLine(home);
  await run('index');
  deleteIndex(dataDir);
  putTranscript(home, 'uncopied');
  expect((await json('archive')).kept).toBe(2);
});

test('a damaged chunk is never restored, and a damaged archive is set aside', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const indexed = await archived(home);
  rmSync(path);
  await indexed.refresh();
  indexed.engine.context.archive().exec('UPDATE chunks SET sha256 = zeroblob(32)');
  await expect(indexed.engine.run('restore', indexed.sessions()[0].id)).rejects.toThrow(/archive\.db is damaged/);
  expect(readdirSync(dirname(path))).toEqual([]);

  const dataDir = scratch();
  put(join(dataDir, 'archive.db'), 'not a database '.repeat(500));
  await indexHome(home, { dataDir });
  const aside = readdirSync(dataDir).find((name) => name.startsWith('archive.db.damaged-'));
  expect(readFileSync(join(dataDir, aside), 'utf8')).toBe('not a database '.repeat(500));
});

test('sessions that their harness is about to delete are counted, and its limit can be raised', async () => {
  const home = scratch();
  const daysAgo = (days) => Date.now() / 1000 - days * 86_400;
  for (const days of [2, 14, 25]) utimesSync(putTranscript(home, `s${days}`), daysAgo(days), daysAgo(days));
  const text = '{\n\t// mine\n\t"cleanupPeriodDays": 20,\n\t"model": "opus"\n}\n';
  const settingsPath = put(join(home, '.claude/settings.json'), text);
  const { engine } = await indexHome(home);
  expect(await engine.run('expiries', null)).toEqual([
    { harness: 'claude-code', settingsPath, days: 20, dueSoon: 2, offer: 'cleanupPeriodDays: 3650' },
  ]);
  const { backup } = await engine.run('raiseRetention', 'claude-code');
  expect([readFileSync(settingsPath, 'utf8'), readFileSync(backup, 'utf8')]).toEqual([
    text.replace('20', '3650'),
    text,
  ]);
  expect(await engine.run('expiries', null)).toEqual([]);
});
