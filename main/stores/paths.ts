import { resolve, sep } from 'node:path';

/** By the paths alone: whether `path` is the folder or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const outer = resolve(folder);
  return (resolve(path) + sep).startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** Of either kind, since a path can come from any system. A root keeps its own. */
export function withoutLastSlash(path: string): string {
  return path.replace(/(?<=[^:\\/])[\\/]+$/, '');
}
