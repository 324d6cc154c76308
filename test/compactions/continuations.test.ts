import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { connectMcp } from '../support/mcp.ts';
import { scratch } from '../support/scratch.ts';
import { continuedSession } from './continued.ts';

test('a session that a compaction ended names the one that it went on in', async () => {
  const cwd = scratch();
  const { home, first, next } = continuedSession(cwd);
  const { run, json } = commandLine(home);
  const note = `This session was compacted and continued in ${next.slice(0, 8)}, whose drop report shows what was lost.`;
  expect((await run('audit', first)).stdout).toBe(`Tiles\n${note}\n`);
  expect((await run('audit', first, '--markdown')).stdout).toBe(`# Drop report: Tiles\n\n${note}\n`);
  expect(await run('audit', first, '--note')).toMatchObject({ stdout: '', stderr: `${note}\n` });
  expect(await json('audit', first)).toEqual({ compactions: [], continuedIn: [next] });
  expect((await run('show', first)).stdout).toContain(note);
  expect((await run('audit', next)).stdout).not.toContain('continued in');
  expect(await (await connectMcp(home, cwd)).call('get_drop_report', { session: first })).toContain(note);
  const { stdout, stderr } = await run('forget', first, '--yes');
  expect(stdout + stderr).toContain('1 continuation of it will stay');
});

test('an agent is not told the id of a continuation in another project', async () => {
  const cwd = scratch();
  const { home, first } = continuedSession(cwd, scratch());
  const { call } = await connectMcp(home, cwd);
  expect(await call('get_drop_report', { session: first })).toMatch(/continued in another project\.$/);
});
