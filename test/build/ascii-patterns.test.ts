import { isAscii } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withAsciiPatterns } from '../../scripts/ascii-patterns.js';

test.each([
  ['/[à-ü]+→/', ['é→']],
  ['/[😀-😎]/u', ['😁']],
  [String.raw`/\→\\é/`, ['→\\é']],
])('%s matches the same once it is ASCII', (pattern, found) => {
  const code = withAsciiPatterns(`const pattern = ${pattern}; pattern`);
  expect(isAscii(Buffer.from(code))).toBe(true);
  expect([...'aé→\\é 😁'.match(runInNewContext(code))]).toEqual(found);
});

test.each(['commands.cjs', 'hook.cjs'])('the built %s is ASCII', (name) => {
  expect(isAscii(readFileSync(new URL(`../../dist/main/${name}`, import.meta.url)))).toBe(true);
});
