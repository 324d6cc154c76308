/** The bounded search for projects below a home or an added folder. */
import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Scanner } from '../../stores/scanner.ts';

const LEVELS = 3;
const MOST_FOLDERS = 20_000;

const DEPENDENCIES = new Set([
  'node_modules',
  'bower_components',
  'vendor',
  'venv',
  'site-packages',
  '__pycache__',
  'Pods',
  'anaconda3',
  'miniconda3',
  'miniforge3',
]);
const SYSTEM_FOLDERS = ['Library', 'Applications', 'AppData', 'snap', '$RECYCLE.BIN', 'System Volume Information'];
/** A look into one of these makes macOS ask the user for permission. */
const GUARDED_BY_MACOS = ['Desktop', 'Documents', 'Downloads', 'Movies', 'Music', 'Pictures'];

/** `top` and the folders up to three levels below it that hold one of these files. Links are not followed. */
export function foldersHolding(
  top: string,
  names: readonly string[],
  scanner: Scanner,
  platform: string = process.platform,
): string[] {
  const protectedFolders = new Set([...SYSTEM_FOLDERS, ...(platform === 'darwin' ? GUARDED_BY_MACOS : [])]);
  const found: string[] = [];
  const queue = [{ folder: top, level: 0 }];
  for (const [visited, { folder, level }] of queue.entries()) {
    if (visited === MOST_FOLDERS) {
      const message = `The search for Aider histories stopped here, after ${MOST_FOLDERS} folders. Add the folders that hold your projects.`;
      scanner.problems.push({ path: folder, message });
      break;
    }
    if (level === LEVELS) {
      // Most folders are on this level, and one can hold any number of files: they are not listed.
      if (names.some((name) => existsSync(join(folder, name)))) found.push(folder);
      continue;
    }
    const entries = entriesOf(folder);
    if (entries.some(({ name }) => names.includes(name))) found.push(folder);
    for (const entry of entries) {
      const { name } = entry;
      const skipped = name.startsWith('.') || DEPENDENCIES.has(name) || (level === 0 && protectedFolders.has(name));
      if (entry.isDirectory() && !skipped) queue.push({ folder: join(folder, name), level: level + 1 });
    }
  }
  return found;
}

/** Nothing says that Aider was ever used in a folder that we may not read, so that is no problem to report. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
