/** The file that names a session's project folder is deleted. */
import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { changeSettings } from '../../main/user/settings.ts';
import { transcriptLine } from '../support/cursor.ts';
import { writeSample } from '../support/indexed.ts';
import { fileIn, put, scratch } from '../support/scratch.ts';
import { asText } from '../support/transcript.ts';
import { archived, rebuilt } from './support.ts';

const TALK = [
  { kind: 'prompt', text: 'Plot the tides' },
  { kind: 'reply', text: 'Plotted.' },
];

describe('Kimi Code 0.10', () => {
  const prompt = (text) => ({ type: 'turn.prompt', input: [{ type: 'text', text }], origin: { kind: 'user' } });
  const indexIn = (home) => join(home, '.kimi-code/session_index.jsonl');
  const logIn = (home, id) => join(home, '.kimi-code/sessions/wd_app_0123456789ab', id, 'agents/main/wire.jsonl');
  const folders = ({ sessions }) => Object.fromEntries(sessions().map(({ nativeId, cwd }) => [nativeId, cwd]));
  const FOLDERS = { a: '/work/a', b: '/work/b' };

  function store() {
    const home = scratch();
    for (const id of Object.keys(FOLDERS)) {
      put(logIn(home, id), [prompt(id)]);
      put(join(logIn(home, id), '../../../state.json'), '{}');
    }
    put(
      indexIn(home),
      Object.entries(FOLDERS).map(([sessionId, workDir]) => ({ sessionId, workDir })),
    );
    return home;
  }

  function asCopiedBeforeTheHint({ engine }) {
    const change = `UPDATE versions SET source = json_remove(source, '$.hints.workspace'), stamp = 'older'`;
    engine.context.archive().exec(change);
  }

  test('keeps its folder without the shared index, also once it has gone on', async () => {
    const home = store();
    const indexed = await archived(home);
    rmSync(indexIn(home));
    await indexed.archive();
    expect(folders(indexed)).toEqual(FOLDERS);
    appendFileSync(logIn(home, 'a'), asText([prompt('more')]));
    await indexed.archive();
    expect(folders(await rebuilt(home, indexed))).toEqual(FOLDERS);
  });

  test.each(['the same', 'a new'])('keeps it when an older copy is restored in %s home', async (which) => {
    const former = store();
    const first = await archived(former);
    asCopiedBeforeTheHint(first);
    await first.engine.close();
    rmSync(join(former, '.kimi-code'), { recursive: true });
    const home = which === 'a new' ? scratch() : former;
    const indexed = await archived(home, { dataDir: first.dataDir });
    for (const { id } of indexed.sessions()) await indexed.engine.run('restore', id);
    await indexed.archive();
    expect(indexed.sessions()).toMatchObject([{ sourceGone: false }, { sourceGone: false }]);
    expect(folders(await rebuilt(home, indexed))).toEqual(FOLDERS);
  });

  test('keeps a folder that was read before there was a hint', async () => {
    const home = store();
    const indexed = await archived(home);
    asCopiedBeforeTheHint(indexed);
    indexed.db.exec(`UPDATE source_details SET descriptor = json_remove(descriptor, '$.hints.workspace')`);
    rmSync(indexIn(home));
    await indexed.archive();
    expect(folders(indexed)).toEqual(FOLDERS);
  });

  test('a copy does not give up a side file for a hint that it lacks', async () => {
    const home = store();
    const side = put(join(logIn(home, 'a'), '../plan.md'), 'First the tides');
    const first = await archived(home);
    asCopiedBeforeTheHint(first);
    rmSync(side);
    const indexed = await rebuilt(home, first);
    await indexed.archive();
    const { id } = indexed.sessions().find(({ nativeId }) => nativeId === 'a');
    expect((await indexed.engine.run('restore', id)).written).toEqual([side]);
  });
});

describe.each([
  ['meta.json', (meta) => rmSync(meta)],
  ['the folder of the chat', (meta) => rmSync(dirname(meta), { recursive: true })],
])('a Cursor CLI chat that has only a transcript loses %s', (_name, lose) => {
  async function chat() {
    const home = scratch();
    await writeSample(home, 'cursor-cli', TALK);
    rmSync(fileIn(home, /store\.db$/));
    return { home, indexed: await archived(home), meta: fileIn(home, /meta\.json$/) };
  }

  test('and is shown from its copy, which restores that', async () => {
    const { home, indexed, meta } = await chat();
    lose(meta);
    await indexed.archive();
    const again = await rebuilt(home, indexed);
    expect(again.sessions()).toMatchObject([{ harness: 'cursor-cli', cwd: '/work/atlas', sourceGone: true }]);
    expect((await again.engine.run('restore', again.sessions()[0].id)).written).toEqual([meta]);
  });

  test('and keeps its folder though the transcript is newer than the copy', async () => {
    const { home, indexed, meta } = await chat();
    appendFileSync(fileIn(home, /\.jsonl$/), asText([transcriptLine('user', '<user_query>\nmore\n</user_query>')]));
    lose(meta);
    await indexed.archive();
    expect((await rebuilt(home, indexed)).sessions()).toMatchObject([{ cwd: '/work/atlas', prompts: 2 }]);
  });
});

test('a Cursor CLI chat whose folder goes with its database is shown whole from the copy', async () => {
  const home = scratch();
  await writeSample(home, 'cursor-cli', TALK, { title: 'Tides' });
  const indexed = await archived(home);
  rmSync(join(home, '.cursor/chats'), { recursive: true });
  await indexed.archive();
  const whole = [{ harness: 'cursor-cli', title: 'Tides', cwd: '/work/atlas', sourceGone: true }];
  expect(indexed.sessions()).toMatchObject(whole);
  expect((await rebuilt(home, indexed)).sessions()).toMatchObject(whole);
});

test('a session whose folder only its copy named stays out of the archive once that project is excluded', async () => {
  const home = scratch();
  await writeSample(home, 'gemini-cli', TALK);
  const { engine, archive, sessions, dataDir } = await archived(home);
  for (const name of readdirSync(home, { recursive: true }))
    if (/(\.project_root|projects\.json)$/.test(name)) rmSync(join(home, name));
  await archive();
  changeSettings(dataDir, (settings) => ({ archive: { ...settings.archive, excludedProjects: ['/work/atlas'] } }));
  await archive();
  await archive();
  expect(sessions()).toMatchObject([{ project: '/work/atlas' }]);
  expect(engine.context.archive().prepare('SELECT n FROM versions').all()).toEqual([]);
});
