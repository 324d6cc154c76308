import { expect, test } from 'vitest';
import { asTime } from '../../shared/json.ts';

test('a time is the same as text, in milliseconds and in seconds', () => {
  const time = Date.UTC(2026, 2, 9, 10, 0, 0, 500);
  expect(['2026-03-09T10:00:00.500Z', time, time / 1000].map(asTime)).toEqual([time, time, time]);
});

test('what is no time is unknown', () => {
  expect([0, -1, 1e18, 'soon', null].map(asTime)).toEqual([null, null, null, null, null]);
});
