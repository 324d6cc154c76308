import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from '../../main/stores/lines.ts';
import { distributionsIn } from '../../main/stores/wsl.ts';

function split(chunks, limit) {
  const splitter = new LineSplitter(undefined, limit);
  return [...chunks.flatMap((chunk) => [...splitter.push(chunk)]), splitter.rest()].filter(Boolean);
}

test('only a line feed ends a line, wherever the chunks are cut', () => {
  const bytes = Buffer.from('\ufeffone\u2028two\r\n\n项目\rthree');
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
      const ends = [...cuts.toSorted((a, b) => a - b), bytes.length];
      expect(split(ends.map((end, at) => bytes.subarray(ends[at - 1] ?? 0, end)))).toEqual([
        { line: 1, offset: 0, bytes: 14, text: 'one\u2028two' },
        { line: 2, offset: 14, bytes: 1, text: '' },
        { line: 3, offset: 15, bytes: 12, text: '项目\rthree' },
      ]);
    }),
    { seed: 1 },
  );
});

test('a line over the limit costs only itself', () => {
  const chunks = ['ok\n0123', '456789', '\nfine\n'].map((text) => Buffer.from(text));
  expect(split(chunks, 8).map(({ text, offset }) => [offset, text])).toEqual([
    [0, 'ok'],
    [3, null],
    [14, 'fine'],
  ]);
});

test.each(['utf16le', 'utf8'])('the list of WSL distributions is read in %s', (encoding) => {
  const listing = Buffer.from('Ubuntu-24.04\r\ndocker-desktop\r\nDebian\r\n', encoding);
  expect(distributionsIn(listing)).toEqual(['Ubuntu-24.04', 'Debian']);
});
