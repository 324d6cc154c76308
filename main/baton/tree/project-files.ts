import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { localPath } from '../../../shared/shell.ts';

const LARGEST_FILE = 400_000;
/** A session can come from anyone, and on Windows a look at a \\host\share path would contact that host. */
const REMOTE = /^[\\/]{2}/;

/** The real path of a session's folder; null where it is not on this machine. */
export function localFolder(recorded: string | null): string | null {
  const cwd = recorded && localPath(recorded, process.platform);
  if (!cwd || !isAbsolute(cwd) || REMOTE.test(cwd)) return null;
  try {
    return statSync(cwd).isDirectory() ? realpathSync(cwd) : null;
  } catch {
    return null;
  }
}

export function missingFolderNote(cwd: string): string {
  return `The session's folder ${cwd} is not on this machine.`;
}

function stepsInto(folder: string, path: string): string[] | undefined {
  const inside = relative(folder, path);
  const steps = inside.split(sep);
  return inside === '' || steps[0] === '..' || isAbsolute(inside) ? undefined : steps;
}

export interface ProjectFile {
  /** From the folder, with forward slashes. */
  readonly path: string;
  readonly content: string;
}

/** A text file inside a folder from `localFolder`. Undefined for all else, such as a link that leads out of it. */
export function readProjectFile(folder: string, path: string, largest = LARGEST_FILE): ProjectFile | undefined {
  try {
    if (REMOTE.test(path)) return undefined;
    const real = realpathSync(resolve(folder, localPath(path, process.platform)));
    const steps = stepsInto(folder, real);
    const stats = statSync(real);
    if (!steps || !stats.isFile() || stats.size > largest) return undefined;
    const content = readFileSync(real, 'utf8');
    return content.includes('\0') ? undefined : { path: steps.join('/'), content };
  } catch {
    return undefined;
  }
}
