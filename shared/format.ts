import type { Cost } from './usage.ts';

export const UNKNOWN = '–';

// Made when first needed, since the first takes some 20 ms.
let whole: Intl.NumberFormat | undefined;
let dollars: Intl.NumberFormat | undefined;

export function formatCount(count: number | null): string {
  if (count === null) return UNKNOWN;
  if (Number.isSafeInteger(count)) return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
  whole ??= new Intl.NumberFormat('en-US');
  return whole.format(count);
}

/** 950, 9.5k, 168k, 4.1M. */
export function formatCompact(count: number | null): string {
  if (count === null) return UNKNOWN;
  const [unit, suffix] = (
    [
      [1e9, 'B'],
      [1e6, 'M'],
      [1e3, 'k'],
    ] as const
  ).find(([size]) => count >= size * 0.9995) ?? [1, ''];
  const scaled = count / unit;
  return `${Number(scaled.toFixed(unit > 1 && scaled < 10 ? 1 : 0))}${suffix}`;
}

export function formatDollars(usd: number): string {
  dollars ??= new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
  return usd > 0 && usd < 0.005 ? '<$0.01' : dollars.format(usd);
}

/** For one request, where whole cents would hide most of the cost. */
export function formatExactDollars(usd: number | null): string {
  if (usd === null) return 'unpriced';
  return usd > 0 && usd < 0.00005 ? '<$0.0001' : `$${usd.toFixed(4)}`;
}

/** A sum that leaves unpriced requests out ends in a plus. */
export function formatCost({ usd, unpricedRequests }: Cost): string {
  if (usd === null) return unpricedRequests > 0 ? 'unpriced' : UNKNOWN;
  return formatDollars(usd) + (unpricedRequests > 0 ? '+' : '');
}

export function formatBytes(bytes: number): string {
  const step = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const scaled = bytes / 1000 ** step;
  return `${scaled.toFixed(step > 0 && scaled < 10 ? 1 : 0)} ${['B', 'kB', 'MB', 'GB', 'TB'][step]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_500) return `${(milliseconds / 1000).toFixed(milliseconds < 9950 ? 1 : 0)} s`;
  const minutes = Math.round(milliseconds / 60_000);
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return `${Math.round(minutes / (24 * 60))} days`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 > 0 ? ` ${minutes % 60} min` : ''}`;
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : many}`;
}

function two(value: number): string {
  return String(value).padStart(2, '0');
}

/** 2026-01-24, in local time. */
export function localDay(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

/** 14:02, in local time. */
export function localClock(time: number): string {
  const date = new Date(time);
  return `${two(date.getHours())}:${two(date.getMinutes())}`;
}
