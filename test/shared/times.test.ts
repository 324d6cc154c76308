import { expect, onTestFinished, test, vi } from 'vitest';
import { asTime } from '../../shared/json.ts';
import { daysBetween } from '../../shared/periods.ts';

test('a time is the same as text, in milliseconds and in seconds', () => {
  const time = Date.UTC(2026, 2, 9, 10, 0, 0, 500);
  expect(['2026-03-09T10:00:00.500Z', time, time / 1000].map(asTime)).toEqual([time, time, time]);
});

test('what is no time is unknown', () => {
  expect([0, -1, 1e18, 'soon', null].map(asTime)).toEqual([null, null, null, null, null]);
});

test('a change of the clocks adds nothing to a count of days, and takes nothing away', () => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(new Date(2026, 7, 1).getTimezoneOffset()).toBe(-120);
  expect([daysBetween('2026-08-01', '2026-11-29'), daysBetween('2026-03-25', '2026-04-01')]).toEqual([120, 7]);
});
