import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addPath, removePath } from '../../main/engine/source-settings.ts';
import { RULES_STAGE, STAGES } from '../../main/engine/stages.ts';
import { renameSession } from '../../main/user/labels.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const WORD = 'xylophonist';

test.each(['remains', 'is gone'])('forgetting a session whose file %s leaves none of its bytes', async (fate) => {
  const home = scratch();
  const secret = (count) =>
    JSON.parse(JSON.stringify(turns('s', count)).replaceAll('question', `Never tell the ${WORD}`));
  const path = putTranscript(home, 's', secret(300));
  putTranscript(home, 'other');
  const indexed = await indexHome(home);
  const { context, indexer } = indexed.engine;
  const pass = async () => {
    await indexer.refresh();
    await indexer.runStages([...STAGES, RULES_STAGE], 'asked');
  };
  await pass();
  putTranscript(home, 's', secret(200));
  await pass();
  if (fate === 'is gone') rmSync(path);
  await pass();

  const session = indexed.sessions().find(({ nativeId }) => nativeId === 's');
  renameSession(context.state, session.id, `About the ${WORD}`);
  const blobs = [
    ...context
      .archive()
      .prepare('SELECT zstd FROM chunks JOIN pieces ON chunk = chunks.n WHERE part LIKE ?')
      .pluck()
      .all('%/s.jsonl'),
    ...context.index.prepare('SELECT packed FROM blocks WHERE session = ?').pluck().all(session.n),
  ];
  const needles = [Buffer.from(WORD), ...blobs.map((blob) => blob.subarray(100, 132))];
  const found = () => {
    const stored = Buffer.concat(
      readdirSync(indexed.dataDir)
        .filter((name) => !name.endsWith('-shm'))
        .map((name) => readFileSync(join(indexed.dataDir, name))),
    );
    return needles.filter((needle) => stored.includes(needle)).length;
  };
  expect(found()).toBeGreaterThan(3);

  const done = await indexed.engine.run('forget', session.id);
  expect([done.sessions.length, done.remainingFiles]).toEqual([2, fate === 'remains' ? [path] : []]);
  expect(found()).toBe(0);

  appendFileSync(path, asText(secret(201).slice(-2)));
  await pass();
  expect([indexed.sessions().map(({ nativeId }) => nativeId), indexed.problems(), found()]).toEqual([['other'], [], 0]);
});

test('forgetting names a damaged archive that may hold a copy, and leaves it alone', async () => {
  const home = scratch();
  putTranscript(home, 's');
  const cli = commandLine(home);
  const aside = put(join(cli.dataDir, 'archive.db.damaged-1'), 'what is left');
  const [{ id }] = await cli.json('list');
  expect((await cli.run('forget', id)).stdout).toContain(`may still hold a copy, and is yours to delete: ${aside}`);
  expect(readFileSync(aside, 'utf8')).toBe('what is left');
});

test('a forgotten session takes its subagents along, and stays away after a rebuild', async () => {
  const home = scratch();
  const steps = [
    { kind: 'prompt', text: 'Look around.' },
    { kind: 'subagent', task: 'List the files.', steps: [{ kind: 'reply', text: 'Three.' }] },
  ];
  await writeSample(home, 'claude-code', steps);
  const cli = commandLine(home);
  await cli.run('index');
  const listed = await cli.json('list', '--all');
  const child = listed.find(({ parentId }) => parentId);
  expect(await cli.run('forget', child.id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('stored with its parent'),
  });
  expect((await cli.run('forget', child.parentId)).stdout).toMatch(
    /^Forgot 2 sessions\.\nThe harness's own file remains/,
  );
  rmSync(join(cli.dataDir, 'index.db'));
  expect([await cli.json('index'), (await cli.json('archive')).kept]).toEqual([{ sessions: 0, problems: [] }, 0]);
});

test('forgetting reaches the copy from a folder that is no longer read', async () => {
  const [home, backup] = [scratch(), scratch()];
  putTranscript(home, 's');
  putTranscript(backup, 's');
  const other = putTranscript(backup, 'other');
  const { engine, archive, sessions } = await indexHome(home);
  addPath(engine.context.locations, backup);
  await archive();
  removePath(engine.context.locations, backup);
  await archive();
  await engine.run('forget', sessions()[0].id);
  expect(engine.context.archive().prepare('SELECT path FROM versions').pluck().all()).toEqual([other]);
});
