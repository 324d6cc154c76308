import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { readJob } from '../../main/index/source-rows.ts';
import { gist, indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const STEPS = [
  { kind: 'prompt', text: 'Plot the tides' },
  { kind: 'reply', text: 'Plotted' },
];

test.each([
  ['antigravity', ''],
  ['antigravity', 'no database'.repeat(100)],
  ['cursor-cli', ''],
])('%s: a session is shown from its copy while its database is ruined (%#)', async (harness, ruin) => {
  const home = scratch();
  await writeSample(home, harness, STEPS);
  const first = await indexHome(home);
  await first.archive();
  const [session] = first.sessions();
  const said = first.events().map(gist);
  const files = readJob(first.db, session.source).source.parts.map(({ path }) => [path, readFileSync(path)]);
  const shown = (indexed) => indexed.sessions().map((each) => [each.sourceGone, indexed.events(each).map(gist)]);

  for (const [path] of files) writeFileSync(path, ruin);
  await first.archive();
  expect(shown(first)).toEqual([[true, said]]);
  await first.engine.close();
  deleteIndex(first.dataDir);
  const rebuilt = await indexHome(home, { dataDir: first.dataDir });
  expect(shown(rebuilt)).toEqual([[true, said]]);

  for (const [path, bytes] of files) writeFileSync(path, bytes);
  await rebuilt.archive();
  expect(shown(rebuilt)).toEqual([[false, said]]);
});
