import { expect, test } from 'vitest';
import { withQuickSpreads } from '../../scripts/quick-spreads.js';

test('an object that adds to a leading spread starts from nothing, at any depth', () => {
  expect(withQuickSpreads('f("é😀", { ...a, b: { ...c, ...d } });')).toBe(
    'f("é😀", { ...null, ...a, b: { ...null, ...c, ...d } });',
  );
});

test('plain copies, patterns, arrays and text stay as they are', () => {
  const code = 'const { ...rest } = { ...a }, b = [...a, 1], c = { d, ...a }, e = "{ ...a, b }";';
  expect(withQuickSpreads(code)).toBe(code);
});
