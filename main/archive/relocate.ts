import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, nameWithin } from '../stores/paths.ts';
import type { Source } from '../stores/source.ts';

/** A copy can have been made on another system, so either slash parts its steps. */
function underPresentHome(path: string, roots: readonly string[], home: string): string | undefined {
  const former = path.replaceAll('\\', '/');
  for (const root of roots.filter((each) => isInside(home, each))) {
    const marker = `/${nameWithin(home, root)}/`;
    const at = marker === '//' ? -1 : former.indexOf(marker);
    if (at < 0) continue;
    const end = at + marker.length;
    // A store that is still there is another home's, and was only taken off the list.
    return existsSync(path.slice(0, end)) ? undefined : join(root, former.slice(end));
  }
  return undefined;
}

/** A source that was copied from a home that is gone, as before a move to a new machine, at the same place in this one. */
export function relocated(source: Source, roots: readonly string[], home: string): Source {
  const parts = source.parts.map((part) => {
    const isInPlace = roots.some((root) => isInside(root, part.path));
    return isInPlace ? part : { ...part, path: underPresentHome(part.path, roots, home) ?? part.path };
  });
  return { ...source, parts };
}
