import { relative, resolve, sep } from 'node:path';

/** By the paths alone: whether `path` is the folder or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const outer = resolve(folder);
  return (resolve(path) + sep).startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** Of either kind, since a path can come from any system. A root keeps its own. */
export function withoutLastSlash(path: string): string {
  return path.replace(/(?<=[^:\\/])[\\/]+$/, '');
}

/** An empty step, `.` or `..`. */
const ODD_STEP = /(^|\/)\.{0,2}(\/|$)/;

/** The name of a file below `root`, with forward slashes on every system. */
export function nameWithin(root: string, path: string): string {
  const rest = path.startsWith(root + sep) ? path.slice(root.length + 1).replaceAll(sep, '/') : '';
  // Every command names every file, and `relative` is slow.
  return root && !ODD_STEP.test(rest) ? rest : relative(root, path).replaceAll(sep, '/');
}
