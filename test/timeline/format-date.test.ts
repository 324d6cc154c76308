import { expect, onTestFinished, test, vi } from 'vitest';
import { formatDate } from '../../renderer/ui/format-date.ts';

test("a date follows the machine's zone, also in summer and when the zone changes", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const parts = { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
  const shown = (zone, time) => {
    vi.stubEnv('TZ', zone);
    return formatDate(Date.parse(time), parts);
  };
  expect(shown('America/New_York', '2026-01-01T03:00Z')).toBe('Dec 31, 22:00');
  expect(shown('America/New_York', '2026-07-01T03:00Z')).toBe('Jun 30, 23:00');
  expect(shown('Asia/Kathmandu', '2026-07-01T03:00Z')).toBe('Jul 1, 08:45');
});
