import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appDataFolders } from '../../main/harnesses/common/app-folders.ts';
import { imagesOf, textOf } from '../../main/harnesses/common/content-blocks.ts';
import { patchFromHunks, withoutLineNumbers } from '../../main/harnesses/common/file-text.ts';
import { peelTags } from '../../main/harnesses/common/tags.ts';
import { todosOf } from '../../main/harnesses/common/todos.ts';

test('content blocks give their text and their inline images', () => {
  const content = [
    { type: 'text', text: 'one' },
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
    { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } },
    { type: 'image', mimeType: 'image/gif', data: 'BBBB' },
    null,
    { type: 'text', text: 'two' },
  ];
  expect(textOf(content)).toBe('one\ntwo');
  expect(imagesOf(content)).toEqual([
    { mediaType: 'image/png', data: 'AAAA' },
    { mediaType: 'image/gif', data: 'BBBB' },
  ]);
});

test('todo statuses are normalised, and an unknown one is still to do', () => {
  const list = ['In-Progress', 'done', 'canceled', 'constructor'].map((status) => ({ step: 'a', status }));
  expect(todosOf(list, 'step').map(({ status }) => status)).toEqual([
    'in_progress',
    'completed',
    'cancelled',
    'pending',
  ]);
});

test('hunks become a unified diff', () => {
  expect(patchFromHunks([{ oldStart: 3, oldLines: 1, newStart: 3, newLines: 1, lines: ['-a', '+b'] }])).toBe(
    '@@ -3,1 +3,1 @@\n-a\n+b\n',
  );
  expect(patchFromHunks([{ lines: ['-a'] }])).toBeUndefined();
});

test('line numbers come off only a listing that runs from 1 without a gap', () => {
  expect(withoutLineNumbers('     1→a\n     2→\t3\tb\n     3→\n')).toBe('a\n\t3\tb\n');
  expect(withoutLineNumbers('2\ta\n3\tb')).toBeUndefined();
  expect(withoutLineNumbers('1\ta\n(cut)')).toBeUndefined();
});

test('tags come off the ends of a text, but not out of a sentence', () => {
  expect(peelTags('<r>a</r>\nWhy <r>b</r> here?\n\n<r>c</r>\n<r>d</r>\n', ['r'])).toEqual({
    rest: 'Why <r>b</r> here?',
    spans: ['a', 'c', 'd'].map((text) => ({ tag: 'r', text })),
  });
  expect(peelTags('<r> is never closed', ['r'])).toEqual({ rest: '<r> is never closed', spans: [] });
});

test('app folders cover every system, each once', () => {
  expect(appDataFolders({ home: 'h', env: { XDG_CONFIG_HOME: join('h', '.config') } }, 'App')).toEqual([
    join('h', 'Library', 'Application Support', 'App'),
    join('h', 'AppData', 'Roaming', 'App'),
    join('h', '.config', 'App'),
  ]);
});
