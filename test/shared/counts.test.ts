import { expect, test } from 'vitest';
import { asCount } from '../../shared/json.ts';

test('a count is a whole number, or its digits, and nothing else', () => {
  expect([0, 1200, '0', '1200'].map(asCount)).toEqual([0, 1200, 0, 1200]);
  const others = [-1, 1.5, '', ' 7', '-1', '1e3', '1,200', '9'.repeat(20), null, true, [7]];
  expect(others.filter((value) => asCount(value) !== undefined)).toEqual([]);
});
