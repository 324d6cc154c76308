import { expect, test } from 'vitest';
import { extractWork } from '../../main/analysis/attempts/extract.ts';
import { call, edit, history, placeAt, SESSION, shell } from '../support/history.ts';

const work = (...events) => extractWork(history(...events), SESSION.cwd);
const outcomes = (...events) => work(...events).attempts.map(({ outcome }) => outcome);
const TRY = edit('/work/shop/src/wait.ts', 'const delay = 10;', 'const delay = 500;');
const FAIL = shell('npm test', 'running 3 tests\nAssertionError: timed out after 200 ms\n    at run (t.js:4:2)', 1);

test('an edit that a command fails after, and that is then thrown away', () => {
  expect(work(TRY, FAIL, shell('git restore src/wait.ts'), shell('npm test')).attempts).toEqual([
    {
      id: expect.any(String),
      outcome: 'reverted',
      text: '`const delay = 500;` in src/wait.ts fails `npm test`',
      changes: [{ path: 'src/wait.ts', removed: 'const delay = 10;', added: 'const delay = 500;', place: placeAt(0) }],
      command: 'npm test',
      error: 'AssertionError: timed out after 200 ms',
      place: placeAt(1),
      revertedAt: placeAt(2),
    },
  ]);
});

test.each([
  ['nothing more', [], ['unresolved']],
  ['the same failure again', [FAIL], ['unresolved']],
  ['another check passing', [shell('npm run lint')], ['unresolved']],
  [
    'a further edit and a pass',
    [edit('src/other.ts', 'a()', 'b()'), shell('cd /work/shop && npm run test 2>&1 | tail')],
    [],
  ],
  ['an edit that replaces it', [edit('src/wait.ts', 'delay = 500', 'delay = 50 * 2')], ['reverted']],
  [
    'a rewrite without it',
    [call({ action: 'edit', edits: [{ path: 'src/wait.ts', change: 'write', contentAfter: 'x' }] })],
    ['reverted'],
  ],
  ['a hard reset', [shell('git reset --hard')], ['reverted']],
  ['a checkout of its folder, in a wrapped shell', [shell('bash -lc "git checkout -- src"')], ['reverted']],
  ['a checkout of another file', [shell('git checkout -- src/await.ts')], ['unresolved']],
  ['unstaging it', [shell('git restore --staged src/wait.ts')], ['unresolved']],
])('after the failure, %s', (_, later, expected) => {
  expect(outcomes(TRY, FAIL, ...later)).toEqual(expected);
});

test.each([
  [
    'a stack trace at exit 0',
    shell('python run.py || true', 'Traceback (most recent call last):\n  File "run.py"\nKeyError: 3'),
    ['unresolved'],
  ],
  ['a compiler error behind a pipe', shell('npx tsc | head', 'a.ts(1,2): error TS2304: no such name'), ['unresolved']],
  ['a grep that finds nothing', shell('grep -r delay src', '', 1), []],
  ['a check piped into a grep that finds nothing', shell('npm test | grep FAIL', '', 1), []],
  ['a stack trace in a file that is shown', shell('cat old.log', 'Traceback (most recent call last):'), []],
  ['a program that is not installed', shell('pytest', 'pytest: not found', 127), []],
  ['a command that the person stopped', shell('npm test', 'Command aborted', 130), []],
])('%s', (_, command, expected) => {
  expect(outcomes(TRY, command)).toEqual(expected);
});

test('no edit is blamed that came later, failed itself or changed only prose', () => {
  const refused = { ...TRY, tool: { ...TRY.tool, outcome: 'failed' } };
  for (const { attempts } of [work(FAIL, TRY), work(refused, FAIL), work(edit('NOTES.md', 'a', 'b'), FAIL)])
    expect(attempts).toMatchObject([{ outcome: 'unresolved', text: '`npm test` fails', changes: [] }]);
});

test('edited files and commands that have worked', () => {
  expect(
    work(shell('npm test'), shell('ls'), shell('make docs'), TRY, edit('src/wait.ts', 'p', 'q'), FAIL),
  ).toMatchObject({
    files: [{ path: 'src/wait.ts', edits: 2, deleted: false, place: placeAt(4) }],
    commands: [
      { command: 'npm test', passes: 1, failsNow: true },
      { command: 'make docs', passes: 1, failsNow: false },
    ],
    outcomesKnown: true,
  });
});

test('where no result is stored, no attempts means not known', () => {
  expect(work(TRY, call({ action: 'shell', command: 'npm test', outcome: 'none' }))).toMatchObject({
    attempts: [],
    outcomesKnown: false,
  });
});

test('deleting a file to write it anew takes back only what the new one lacks', () => {
  const anew = (contentAfter) =>
    call({ action: 'edit', edits: [{ path: 'src/wait.ts', change: 'write', contentAfter }] });
  const [kept, lacking] = [anew('const delay = 500;'), anew('const delay = 20;')];
  expect(outcomes(TRY, FAIL, shell('rm src/wait.ts'), kept, shell('npm run check'))).toEqual([]);
  expect(outcomes(TRY, FAIL, shell('rm src/wait.ts'), lacking, shell('npm run check'))).toEqual(['reverted']);
  expect(outcomes(TRY, FAIL, shell('git restore src/wait.ts'), kept)).toEqual(['reverted']);
});

test('asking a program for its version or help clears only a failure of just that', () => {
  const crash = (command) => shell(command, 'TypeError: flags is undefined', 1);
  expect(outcomes(TRY, crash('node test.js'), shell('node --version'))).toEqual(['unresolved']);
  expect(outcomes(TRY, crash('node cli.js --help'))).toEqual(['unresolved']);
  expect(outcomes(TRY, crash('node cli.js --help'), shell('node cli.js --help'))).toEqual([]);
});
