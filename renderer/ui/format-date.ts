const formats = new Map<string, Intl.DateTimeFormat>();

/** In local time. `toLocaleString` builds a format at each call, which takes a hundred times as long as using one. */
export function formatDate(time: number, parts: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify(parts);
  const format = formats.get(key) ?? new Intl.DateTimeFormat('en-US', { ...parts, timeZone: 'UTC' });
  formats.set(key, format);
  // A format in the local zone would keep that zone after a journey.
  return format.format(time - new Date(time).getTimezoneOffset() * 60_000);
}
