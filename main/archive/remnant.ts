import { partStamp } from '../stores/cursor.ts';
import { isFilePart, type Part, type Source } from '../stores/source.ts';

function areAmong(parts: readonly Part[], others: readonly Part[]): boolean {
  const stamps = new Map(others.map((part) => [part.name, partStamp(part)]));
  return parts.every((part) => stamps.get(part.name) === partStamp(part));
}

/** Whether `source` is `whole` with something taken away and nothing changed, as midway through a clean-up. */
export function isRemnantOf(whole: Source, source: Source): boolean {
  const hints = Object.entries(source.hints ?? {});
  const hasLess = source.parts.length < whole.parts.length || hints.length < Object.keys(whole.hints ?? {}).length;
  // A copy can be older than a hint, which is not worth its files.
  const agrees = hints.every(([name, hint]) => (whole.hints?.[name] ?? hint) === hint);
  return hasLess && areAmong(source.parts, whole.parts) && agrees;
}

/** Whether `whole` has every file of `source` just as it is there, and further ones. */
export function hasMoreFiles(whole: Source, source: Source): boolean {
  const [all, some] = [whole.parts.filter(isFilePart), source.parts.filter(isFilePart)];
  return some.length < all.length && areAmong(some, all);
}

/** Whether `source` is the poorer record that `whole` leaves when its best one is deleted, and has nothing new. */
export function isLeftoverOf(whole: Source, source: Source): boolean {
  // Lines of a shared file move when other sessions' lines do.
  const own = source.parts.filter(({ format }) => format !== 'excerpt');
  // A copy can be older than the rank that its files have now.
  const lacksPart = whole.parts.some(
    ({ name, format }) => format !== 'excerpt' && !own.some((part) => part.name === name),
  );
  return (source.rank ?? 0) < (whole.rank ?? 0) && lacksPart && areAmong(own, whole.parts);
}
