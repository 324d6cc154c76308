/** A Codex fork copies nothing, and points at its parent's file for the history before it. */
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { forkedHome } from './forked-home.ts';

async function copied({ deleted }) {
  const forked = forkedHome();
  const cli = commandLine(forked.home);
  await cli.run('index');
  for (const name of deleted) rmSync(forked.paths[name]);
  return { ...forked, ...cli };
}

test('forgetting a deleted parent names every fork that loses its beginning', async () => {
  const { run, ids } = await copied({ deleted: ['parent'] });
  expect((await run('baton', ids.twig)).stdout).toContain('Chart the tides');
  const { stdout } = await run('forget', ids.parent);
  expect(stdout).toContain(
    `2 sessions begin in this history and have no copy of it: “Add the winds” (${ids.fork.slice(0, 8)}), “Add the moon” (${ids.twig.slice(0, 8)}).`,
  );
  expect(stdout).toContain('resuming can fail');
  expect(stdout).toContain('1 fork of it will stay.');
  expect((await run('baton', ids.twig)).stdout).not.toContain('Chart the tides');
});

test("while the parent's file remains, resuming is not put in doubt", async () => {
  const { run, ids } = await copied({ deleted: [] });
  const { stdout } = await run('forget', ids.fork);
  expect(stdout).toContain('1 session begins in this history and has no copy of it: “Add the moon”');
  expect(stdout).not.toContain('resuming');
});

test('a fork that copied its history loses nothing', async () => {
  const { run, ids } = await copied({ deleted: ['original'] });
  expect((await run('forget', ids.original)).stdout).toBe(
    'Forgot 1 session.\n1 fork of it will stay, with any history that was copied there.\n',
  );
});

test.each(['fork', 'twig'])('restoring and resuming a %s say that its base is gone', async (name) => {
  const { run, ids } = await copied({ deleted: ['parent', 'fork', 'twig'] });
  await run('forget', ids.parent);
  const note = `It begins in session ${ids.parent.slice(0, 8)}, of which Carryover has no copy.`;
  const { stdout } = await run('restore', ids[name]);
  expect(stdout).toContain(note);
  expect(stdout).toMatch(/^To try all the same: .*codex resume/m);
  expect(stdout).not.toContain('Resume it with');
  expect((await run('resume', ids[name], '--print')).stderr).toContain(note);
});

test('a fork whose base can be put back is restored without a warning', async () => {
  const { json, run, ids, paths } = await copied({ deleted: ['parent', 'fork', 'twig'] });
  expect(await json('restore', ids.twig)).toEqual({ written: [paths.twig, paths.fork, paths.parent], skipped: [] });
  expect((await run('resume', ids.twig, '--print')).stderr).toBe('');
});

test.each(['fork', 'twig'])('the baton of a %s warns once its base is gone, at any budget', async (name) => {
  const { json, run, ids } = await copied({ deleted: ['parent'] });
  const warning = 'earlier rules and attempts can be missing';
  expect((await run('baton', ids[name])).stdout).not.toContain(warning);
  await run('forget', ids.parent);
  expect((await run('baton', ids[name])).stdout).toContain(warning);
  const least = await json('baton', ids[name], '--budget', '100');
  expect(least.markdown).toContain(warning);
  expect(least.receipt.tokens).toBeLessThanOrEqual(100);
});
