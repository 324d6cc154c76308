import { unreachable } from './errors.ts';
import { localClock, localDay } from './format.ts';
import type { Period } from './usage-report.ts';

/** The start, in local time, of the period that holds a time, or of one some periods later. Weeks begin on Monday. */
export function periodStart(period: Period, time: number, later = 0): number {
  const date = new Date(time);
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  switch (period) {
    case 'hour':
      return time - (date.getMinutes() * 60 + date.getSeconds()) * 1000 - date.getMilliseconds() + later * 3_600_000;
    case 'day':
      return new Date(year, month, day + later).getTime();
    case 'week':
      return new Date(year, month, day - ((date.getDay() + 6) % 7) + later * 7).getTime();
    case 'month':
      return new Date(year, month + later, 1).getTime();
    default:
      return unreachable(period);
  }
}

/** The start of the local day that `today`, `yesterday`, `7d` or `2w` names. */
export function relativeDay(text: string, now: number): number | undefined {
  const ago = /^(\d{1,4})([dw])$/.exec(text === 'today' ? '0d' : text === 'yesterday' ? '1d' : text);
  return ago ? periodStart('day', now, -Number(ago[1]) * (ago[2] === 'w' ? 7 : 1)) : undefined;
}

/** `2026-01-24 14:00`, `2026-01-24` (for a week, its Monday) or `2026-01`. Keys sort in order of time. */
export function periodKey(period: Period, time: number): string {
  const start = periodStart(period, time);
  if (period === 'hour') return `${localDay(start)} ${localClock(start)}`;
  return period === 'month' ? localDay(start).slice(0, -3) : localDay(start);
}

/** The local time at which the period of a key begins. */
export function timeOfKey(key: string): number {
  const [year = 0, month = 1, day = 1, hour = 0] = key.split(/[- :]/).map(Number);
  return new Date(year, month - 1, day, hour).getTime();
}

/** Calendar days from one key to another. A day on which the clocks change is an hour longer or shorter. */
export function daysBetween(first: string, last: string): number {
  return Math.round((timeOfKey(last) - timeOfKey(first)) / 86_400_000);
}
