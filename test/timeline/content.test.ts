import { expect, test } from 'vitest';
import { tellingLines } from '../../main/analysis/attempts/output.ts';
import { styledPieces } from '../../renderer/content/ansi.ts';
import { languageNamed, languageOfPath } from '../../renderer/content/languages.ts';
import { diffLines } from '../../shared/diff-lines.ts';

function drawn(edit) {
  return diffLines({ path: 'a.js', change: 'modify', ...edit }).map(
    ({ number, kind, text }) => `${number} ${kind} ${text}`,
  );
}

test('a patch keeps its line numbers, even when a hunk misstates its length', () => {
  expect(drawn({ patch: '@@ -5,9 +7,1 @@ f\n a\n-b\n+c\n\\ No newline at end of file\n@@ -20 +22 @@\n+d\n' })).toEqual([
    '7 same a',
    '6 removed b',
    '8 added c',
    'null gap ',
    '22 added d',
  ]);
});

test('a replacement has no line numbers, since its place is unknown', () => {
  expect(drawn({ replacements: [{ before: 'a\nb', after: 'a\nc' }] })).toEqual([
    'null same a',
    'null removed b',
    'null added c',
  ]);
});

test('whole files are compared, and an edit without content has no lines', () => {
  expect([
    drawn({ change: 'write', contentAfter: 'a\n' }),
    drawn({ change: 'write', contentBefore: 'a\n', contentAfter: 'b\n' }),
    drawn({ change: 'delete', contentBefore: 'a' }),
    drawn({}),
  ]).toEqual([['1 added a'], ['1 removed a', '1 added b'], ['1 removed a'], []]);
});

test('output keeps its colours and the last state of a progress bar, and loses every other sequence', () => {
  const output =
    '\u001b]0;title\u0007\u001b[31m10%\r\u001b[2K100%\u001b[0m\r\n\u001b]8;;https://example.invalid\u0007link\u001b]8;;\u0007';
  expect(styledPieces(output).map(({ text, style }) => [text, style !== undefined])).toEqual([
    ['100%', true],
    ['\nlink', false],
  ]);
});

test('languages are found by ending, file name and fence name', () => {
  expect([
    languageOfPath('C:\\a.b\\c.TS'),
    languageOfPath('/a/Dockerfile'),
    languageNamed('bash'),
    languageNamed('constructor'),
  ]).toEqual(['typescript', 'docker', 'shellscript', undefined]);
});

test('the telling lines of a failure name the test and the error', () => {
  const output = 'ok 1\nFAIL price.test.js\n\nAssertionError: 900 is not 901\n    at f (a.js:1)\nDone in 2s';
  expect([tellingLines(output), tellingLines('drifted\nRefusing.'), tellingLines('')]).toEqual([
    ['FAIL price.test.js', 'AssertionError: 900 is not 901'],
    ['drifted', 'Refusing.'],
    [],
  ]);
});
