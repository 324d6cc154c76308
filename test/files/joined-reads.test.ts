import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Transcript } from '../support/claude-store.ts';
import { indexHome } from '../support/indexed.ts';
import { call, chain, fileName, header, result, user } from '../support/pi-entries.ts';
import { put, scratch } from '../support/scratch.ts';

const PATH = '/work/atlas/a.txt';

async function versionIn(home) {
  const { engine, sessions } = await indexHome(home);
  return engine.run('fileVersion', { id: sessions()[0].id, path: PATH, seq: 1, side: 'after' });
}

function piReads(...reads) {
  const home = scratch();
  const entries = reads.flatMap(([range, text], at) => [
    call('read', { path: PATH, ...range }, `c${at}`),
    result(text, { toolCallId: `c${at}` }),
  ]);
  put(join(home, '.pi/agent/sessions/--work-atlas--', fileName('one')), [
    header('one'),
    ...chain([user('Go'), ...entries]),
  ]);
  return versionIn(home);
}

test("Pi's reads are joined without its notices, however large", async () => {
  const start = `${'filler '.repeat(8)}\n`.repeat(900);
  expect(
    await piReads(
      [{}, `${start}a\n\n[Showing lines 1-901 of 905 (50.0KB limit). Use offset=902 to continue]`],
      [{ offset: 902, limit: 2 }, 'b\n\n\n[2 more lines in file. Use offset=904 to continue.]'],
      [{ offset: 904 }, 'c\n'],
    ),
  ).toMatchObject({ state: 'rebuilt', content: `${start}a\nb\n\nc\n`, parts: [1, 2, 3] });
});

test.each([
  ['a line that is too long to show', '[Line 2 is 60KB, exceeds 50.0KB limit. Use bash]'],
  ['a notice that is not known', 'b\n\n(cut)'],
])('%s is not taken for the end of the file', async (_name, text) => {
  const version = await piReads(
    [{ limit: 1 }, 'a\n\n[1 more lines in file. Use offset=2 to continue]'],
    [{ offset: 2 }, text],
  );
  expect(version.state).toBe('unknown');
});

test.each([
  ['3\tc\n4\t', { state: 'rebuilt', content: 'a\n\tb\nc\n', parts: [1, 2] }],
  ['3\t[cut]\n4\t', { state: 'unknown' }],
])("Claude Code's reads are joined only where the listing is the file: %j", async (listing, expected) => {
  const home = scratch();
  const file = (content, startLine) => ({ file: { content, startLine, numLines: 2, totalLines: 4 } });
  new Transcript()
    .user('Go')
    .call('t1', 'Read', { file_path: PATH, limit: 2 })
    .result('t1', '     1→a\n     2→\tb', file('a\n\tb', 1))
    .call('t2', 'Read', { file_path: PATH, offset: 3 })
    .result('t2', listing, file('c\n', 3))
    .save(home);
  expect(await versionIn(home)).toMatchObject(expected);
});
