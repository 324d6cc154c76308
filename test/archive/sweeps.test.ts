import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { usageReport } from '../../main/index/usage/report.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';

const TALK = [
  { kind: 'prompt', text: 'Look around.' },
  { kind: 'reply', text: 'Done.' },
];

/** Deletes the files one by one, with a whole pass after each. */
async function sweep(home, paths) {
  const indexed = await indexHome(home);
  await indexed.archive();
  for (const path of paths) {
    rmSync(path);
    await indexed.archive();
  }
  return indexed;
}

test('a side file that a clean-up takes first is restored too', async () => {
  const home = scratch();
  const main = putTranscript(home, 's');
  const side = put(main.replace('.jsonl', '/tool-results/page.pdf'), 'a fetched page');
  const indexed = await sweep(home, [side, main]);
  expect(await indexed.engine.run('restore', indexed.sessions()[0].id)).toEqual({ written: [main, side], skipped: [] });
  expect(readFileSync(side, 'utf8')).toBe('a fetched page');
});

test('a title that leaves a shared file before the session goes is kept', async () => {
  const home = scratch();
  await writeSample(home, 'codex', TALK, { title: 'The grand tour' });
  const indexed = await sweep(home, [join(home, '.codex/session_index.jsonl')]);
  rmSync(join(home, '.codex'), { recursive: true });
  await indexed.archive();
  expect(indexed.sessions().map(({ title, sourceGone }) => [title, sourceGone])).toEqual([['The grand tour', true]]);
});

function filesIn(home) {
  const paths = readdirSync(home, { recursive: true }).map((name) => join(home, name));
  return Object.fromEntries(
    paths.flatMap((path) => (statSync(path).isFile() ? [[path, readFileSync(path, 'utf8')]] : [])),
  );
}

test.each([
  ['first', (paths) => paths.toReversed()],
  ['last', (paths) => paths],
])('with its subagents swept %s, a session comes back whole and counts once', async (_, inOrder) => {
  const home = scratch();
  const delegate = (task) => ({ kind: 'subagent', task, steps: [TALK[1]] });
  await writeSample(home, 'claude-code', [TALK[0], delegate('List the files.'), delegate('Count them.'), TALK[1]]);
  const projects = join(home, '.claude/projects');
  const files = filesIn(projects);
  const output = ({ db }) => usageReport(db, { by: 'day' }).total.output;
  const expected = output(await indexHome(home));
  const indexed = await sweep(home, inOrder(Object.keys(files).sort((a, b) => a.length - b.length)));
  expect(output(indexed)).toBe(expected);

  await indexed.engine.run('restore', indexed.sessions().find(({ relation }) => relation === null).id);
  expect(filesIn(projects)).toEqual(files);
  await indexed.archive();
  expect(output(indexed)).toBe(expected);
  expect(indexed.sessions().map(({ relation }) => relation)).toEqual([null, 'subagent', 'subagent']);
});

test('a document that was caught half written leaves no earlier version once it is whole', async () => {
  const home = scratch();
  await writeSample(home, 'cline', TALK);
  const path = Object.keys(filesIn(home)).find((name) => name.endsWith('.messages.json'));
  const indexed = await sweep(home, []);
  put(path, readFileSync(path, 'utf8').slice(0, 100));
  await indexed.archive();
  expect(indexed.sessions().map(({ relation }) => relation)).toContain('version');
  await writeSample(home, 'cline', [...TALK, ...TALK]);
  await indexed.archive();
  expect(indexed.sessions().map(({ relation, prompts }) => [relation, prompts])).toEqual([[null, 2]]);
});
