import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { collect } from '../../main/stores/access.ts';
import { gunzip } from '../../main/stores/gzip.ts';

const TEXT = Array.from({ length: 80_000 }, (_, line) => `{"line":${line}}\n`).join('');

async function read(bytes) {
  const problems = [];
  return { text: String(await collect(gunzip(bytes, (message) => problems.push(message)))), problems };
}

test('a whole file gives its text', async () => {
  expect(await read(gzipSync(TEXT))).toEqual({ text: TEXT, problems: [] });
});

test('a file that lacks its trailer gives all of its text once, and says so', async () => {
  expect(await read(gzipSync(TEXT).subarray(0, -5))).toEqual({
    text: TEXT,
    problems: ['The compressed file is damaged or cut short: unexpected end of file'],
  });
});

test('a file of another kind is reported', async () => {
  expect(await read(Buffer.from('plain text'))).toEqual({
    text: '',
    problems: ['The compressed file is damaged or cut short: incorrect header check'],
  });
});
