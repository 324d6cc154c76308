import type { HarnessHealth } from '../../shared/sources.ts';

const SYSTEM_FOLDERS = { darwin: /^~[\\/]Library[\\/]/, win32: /^~[\\/]AppData[\\/]/ };

/** Other systems' folders are looked for too, for a copied home, but are worth naming only where they exist. */
export function placesToName(roots: HarnessHealth['roots'], home: string, platform: string): string[] {
  return roots.flatMap(({ path, exists }) => {
    const rest = path.slice(home.length);
    const place = path.startsWith(home) && /^([\\/]|$)/.test(rest) ? `~${rest}` : path;
    const isForeign = Object.entries(SYSTEM_FOLDERS).some(
      ([system, folder]) => system !== platform && folder.test(place),
    );
    return isForeign && !exists ? [] : place;
  });
}
