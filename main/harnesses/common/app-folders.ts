import { join } from 'node:path';
import type { Place } from '../harness.ts';

/** Where a desktop app of this name keeps its data on macOS, Windows and Linux, as Electron's `userData` does. */
export function appDataFolders({ home, env }: Place, app: string): string[] {
  const bases = [
    join(home, 'Library', 'Application Support'),
    env.APPDATA,
    join(home, 'AppData', 'Roaming'),
    env.XDG_CONFIG_HOME,
    join(home, '.config'),
  ];
  return [...new Set(bases.flatMap((base) => (base ? [join(base, app)] : [])))];
}
