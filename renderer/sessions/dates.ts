import { localClock, localDay } from '../../shared/format.ts';
import { formatDate } from '../ui/format-date.ts';

const LIVE_MS = 2 * 60_000;

/** Without a `max`, a date field takes years of six digits. */
export const LAST_DAY = '9999-12-31';

/** Local midnight, a number of days after the day of `time`. */
export function midnight(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** The local midnight that begins a day written as 2026-01-24. */
export function parseDay(day: string | undefined): number | undefined {
  const time = new Date(`${day}T00:00`).getTime();
  return Number.isNaN(time) ? undefined : time;
}

export function daysAgo(now: number, days: number): string {
  return localDay(midnight(now, -days));
}

export function isLive(time: number | null, now: number): boolean {
  return time !== null && Math.abs(now - time) < LIVE_MS;
}

export function dateGroup(time: number | null, now: number): string {
  if (time === null) return 'No date';
  if (time >= midnight(now)) return 'Today';
  if (time >= midnight(now, -1)) return 'Yesterday';
  if (time >= midnight(now, -6)) return 'Past week';
  const year = new Date(time).getFullYear() === new Date(now).getFullYear() ? undefined : 'numeric';
  return formatDate(time, { month: 'long', year });
}

export function shortTime(time: number | null, now: number): string {
  if (time === null) return '';
  if (isLive(time, now)) return 'now';
  if (time >= midnight(now, -1)) return localClock(time);
  const year = time < midnight(now, -330) ? 'numeric' : undefined;
  return formatDate(time, { month: 'short', day: 'numeric', year });
}
