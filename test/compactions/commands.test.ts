import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HARNESSES, harnessNamed } from '../../main/harnesses/registry.ts';
import { commandLine } from '../support/cli.ts';
import { writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { COMPACTED, LOST, prompt, reply } from './story.ts';

async function setUp() {
  const [home, cwd] = [scratch(), scratch()];
  await writeSample(home, 'claude-code', COMPACTED, { cwd });
  await writeSample(home, 'codex', [prompt('Hello.'), reply('Hello.')]);
  return { cwd, ...commandLine(home, { cwd }) };
}

test('list --lost-rules finds the session, and pin shows the diff and writes only when told to', async () => {
  const { cwd, run, json } = await setUp();
  expect(await json('list', '--lost-rules')).toEqual([
    expect.objectContaining({ harness: 'claude-code', lostRules: 1 }),
  ]);
  const path = join(cwd, 'CLAUDE.local.md');
  expect(await run('pin', 'last')).toEqual({
    status: 0,
    stdout: `--- /dev/null\n+++ ${path}\n@@ -0,0 +1,3 @@\n+## Pinned rules\n+\n+- ${LOST}\n`,
    stderr: expect.stringContaining('Nothing was written'),
  });
  expect(readdirSync(cwd)).toEqual([]);
  expect(await json('pin', 'last', '--yes')).toMatchObject({ path, added: [LOST], written: true });
  expect((await run('pin', 'last', LOST, '--yes')).stdout).toBe(`Already in CLAUDE.local.md: ${LOST}\n`);
  expect(readFileSync(path, 'utf8')).toBe(`## Pinned rules\n\n- ${LOST}\n`);
  expect((await run('pin', 'last', 'Use tabs', '--yes')).stdout).toMatch(
    /Pinned 1 rule.*\nClaude Code reads the change/,
  );
});

test("the matrix gives each harness's claims beside the user's figures", async () => {
  const { run, json } = await setUp();
  const { harnesses } = await json('matrix', '--compare', 'claude-code', 'codex-cli', 'pi');
  expect(harnesses.map(({ id, own }) => [id, own])).toEqual([
    [
      'claude-code',
      { compactions: 1, compactedSessions: 1, sessionsNotAnalysed: 0, rules: { kept: 1, lost: 1, unknown: 0 } },
    ],
    ['codex', { compactions: 0, compactedSessions: 0, sessionsNotAnalysed: 0, rules: null }],
    ['pi', null],
  ]);
  expect(harnesses[1]).toMatchObject(harnessNamed('codex').compaction);
  const compared = (await run('matrix', '--compare', 'claude-code', 'codex')).stdout;
  expect(compared).toContain('|  | Claude Code | Codex |\n');
  expect(compared).toContain('| Your rules that survived | 50% (1 of 2) | – |\n');
  expect((await run('matrix', '--compare', 'codex')).status).toBe(2);
});

test('claims that are borrowed say so, alone and side by side', async () => {
  const { run } = await setUp();
  expect((await run('matrix', '--harness', 'claude-desktop')).stdout).toContain(
    '## Claude Desktop\n\nIt runs Claude Code.',
  );
  expect((await run('matrix', '--compare', 'pi', 'claude-desktop')).stdout).toContain(
    '| Borrowed claims |  | It runs Claude Code.',
  );
  expect((await run('matrix', '--compare', 'pi', 'claude-code')).stdout).not.toContain('Borrowed');
});

test('no two harnesses give the same list of claims as their own', () => {
  const own = HARNESSES.filter(({ compaction }) => !compaction.borrowed);
  const lists = own.flatMap(({ compaction }) => Object.values(compaction));
  expect(lists.filter((list, at) => lists.indexOf(list) !== at)).toEqual([]);
});

test('matrix --out replaces a file only with --force', async () => {
  const { cwd, run } = await setUp();
  const path = put(join(cwd, 'matrix.md'), 'mine');
  const write = (...flags) => run('matrix', '--harness', 'codex', '--out', path, ...flags);
  expect(await write()).toMatchObject({ status: 1, stderr: expect.stringContaining(`${path}: it exists already`) });
  expect(readFileSync(path, 'utf8')).toBe('mine');
  await write('--force');
  expect(readFileSync(path, 'utf8').match(/^## .*/gm)).toEqual(['## Codex']);
});
