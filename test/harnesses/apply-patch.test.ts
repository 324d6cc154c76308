import { expect, test } from 'vitest';
import { formatApplyPatch, parseApplyPatch } from '../../main/harnesses/common/apply-patch.ts';

const PATCH = `*** Begin Patch
*** Add File: docs/new notes.md
+# Notes
+*** End Patch
*** Update File: src/a.ts
*** Move to: src/b.ts
 keep
-one
+two

@@ class Outer
@@ inner()
 first

-gone
*** End of File
*** Delete File: old.txt
*** End Patch`;

const EDITS = [
  { path: 'docs/new notes.md', change: 'write', contentAfter: '# Notes\n*** End Patch\n' },
  {
    path: 'src/a.ts',
    change: 'modify',
    movedTo: 'src/b.ts',
    replacements: [
      { before: 'keep\none', after: 'keep\ntwo' },
      { before: 'first\n\ngone', after: 'first\n' },
    ],
  },
  { path: 'old.txt', change: 'delete' },
];

test.each([
  ['on its own', PATCH],
  ['in a here-document', `cd app && apply_patch <<'EOF'\n${PATCH}\nEOF\n`],
  ['with Windows line ends', PATCH.replaceAll('\n', '\r\n')],
])('reads a patch %s', (_, text) => {
  expect(parseApplyPatch(text)).toEqual(EDITS);
});

test('finds no edits in other text', () => {
  expect(parseApplyPatch('*** Update File: a.ts\n-a\n+b')).toEqual([]);
});

test('reads what it writes', () => {
  const replacement = { before: 'a\nb', after: 'c' };
  expect(parseApplyPatch(formatApplyPatch('x.ts', replacement))).toEqual([
    { path: 'x.ts', change: 'modify', replacements: [replacement] },
  ]);
  expect(parseApplyPatch(formatApplyPatch('x.ts', { before: '', after: 'new\n' }))).toEqual([
    { path: 'x.ts', change: 'write', contentAfter: 'new\n' },
  ]);
});
