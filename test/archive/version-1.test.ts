import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openArchive } from '../../main/archive/database.ts';
import { isForgotten } from '../../main/user/forgotten.ts';
import { findHandoff } from '../../main/user/handoffs.ts';
import { statedWindow } from '../../main/user/hooked-sessions.ts';
import { readMarks } from '../../main/user/marks.ts';
import { saveShortCopy } from '../../main/user/short-copies.ts';
import { openState } from '../../main/user/state.ts';
import { listPlans } from '../../main/user/task-plans.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const NAMED = 'ccdf1af74fbcfd0f';

function copyOfSample() {
  const dataDir = scratch();
  for (const name of ['archive.db', 'state.db', 'settings.json']) {
    copyFileSync(new URL(`./version-1/${name}`, import.meta.url), join(dataDir, name));
  }
  return dataDir;
}

test('sessions and settings of format version 1 open whole', async () => {
  const indexed = await indexHome(scratch(), { dataDir: copyOfSample() });
  const seen = indexed.sessions().map((session) => {
    const said = indexed.events(session).filter(({ kind }) => kind === 'prompt' || kind === 'reply');
    return [session.harness, session.relation, session.title, session.starred, said.map(gist).join(' | ')].join(', ');
  });
  expect(seen.sort()).toEqual([
    'claude-code, , Named by the user, true, prompt: Count the tiles. | reply: There are 12.',
    'claude-code, version, Count the tiles., false, prompt: Count the tiles. (inherited) | reply: There are 12. (inherited) | prompt: And the layers?',
    'codex, , Tile count, false, prompt: Count the tiles. | reply: There are 12.',
    'opencode, , Tile count, false, prompt: Count the tiles. | reply: There are 12.',
  ]);
  expect(indexed.engine.context.settings()).toMatchObject({
    theme: 'dark',
    archive: { enabled: true, maxGigabytes: 2 },
  });
});

test('what the user said of sessions in version 1 opens whole', () => {
  const state = openState(copyOfSample());
  expect(readMarks(state, [NAMED])).toEqual([{ kind: 'rule', itemId: '0a1b2c3d4e5f', text: 'Count the tiles.' }]);
  expect(listPlans(state)).toMatchObject([{ sessionId: NAMED, tasks: [{ text: 'Count the layers', done: true }] }]);
  expect(findHandoff(state, NAMED)).toMatchObject({
    note: 'The count is in tiles.ts',
    digest: { checkpoint: { goal: 'Count the tiles.' } },
  });
  expect(statedWindow(state, NAMED)).toBe(200_000);
  expect(isForgotten(state, '0123456789abcdef')).toBe(true);
  state.close();
});

test('state.db of version 1 can then note a copy that ends early', () => {
  const state = openState(copyOfSample());
  saveShortCopy(state, { sessionId: NAMED, stamp: 'a', copiedAt: 1, seenUntil: 3 });
  saveShortCopy(state, { sessionId: NAMED, stamp: 'a', copiedAt: 1, seenUntil: 2 });
  expect(state.prepare('SELECT * FROM short_copies').raw().all()).toEqual([[NAMED, 'a', 1, 3]]);
  state.close();
});

test.each([openArchive, openState])('a table changes only by a migration (%#)', (open) => {
  const [migrated, fresh] = [copyOfSample(), scratch()].map((dataDir) => {
    const db = open(dataDir);
    const schema = db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();
    db.close();
    return schema;
  });
  expect(migrated).toEqual(fresh);
});
