import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isInside, withoutLastSlash } from '../stores/paths.ts';

/** Worktrees kept inside their project, which the path still tells after they are removed. */
const NESTED_WORKTREE = /[\\/](\.\w+[\\/]worktrees|\.worktrees)[\\/].+$/;
const HOME_FOLDER = /^(\/(home|Users)\/[^/]+|\/root|[A-Za-z]:\\Users\\[^\\]+)$/;
const WORKTREE_LINK = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+\s*$/;

/** Finds the project that a working folder belongs to: its repository, and for a worktree the main checkout. */
export function createProjectFinder(home: string): (cwd: string) => string {
  const known = new Map<string, string>();
  return (cwd) => {
    let project = known.get(cwd);
    if (project === undefined) {
      const folder = withoutLastSlash(cwd);
      const outer = folder.replace(NESTED_WORKTREE, '');
      project = checkoutOf(folder, home)?.main ?? (isHome(outer, home) ? folder : outer);
      known.set(cwd, project);
    }
    return project;
  };
}

/**
 * The checkout that a folder lies in, by its real path. Outside a repository it is the folder itself, or the one
 * where the session began if the agent has only stepped down from there.
 */
export function worktreeOf(cwd: string, home: string, startedIn: string = cwd): string {
  const folder = checkoutOf(cwd, home)?.own ?? (isInside(startedIn, cwd) ? startedIn : cwd);
  try {
    return isLocal(folder) ? realpathSync.native(folder) : folder;
  } catch {
    return resolve(folder);
  }
}

function isHome(folder: string, home: string): boolean {
  return folder === home || HOME_FOLDER.test(folder);
}

/** A session can come from anyone, and on Windows a look at a \\host\share path would contact that host. */
function isLocal(folder: string): boolean {
  return isAbsolute(folder) && !/^[\\/]{2}/.test(folder);
}

function checkoutOf(cwd: string, home: string): { own: string; main: string } | undefined {
  if (!isLocal(cwd)) return undefined;
  try {
    if (!statSync(cwd, { throwIfNoEntry: false })) return undefined;
    // A repository of dotfiles in the home folder is nobody's project.
    for (let folder = cwd; !isHome(folder, home) && folder !== dirname(folder); folder = dirname(folder)) {
      const git = statSync(join(folder, '.git'), { throwIfNoEntry: false });
      if (!git) continue;
      const main = git.isFile() ? WORKTREE_LINK.exec(readFileSync(join(folder, '.git'), 'utf8'))?.[1] : undefined;
      return { own: folder, main: main ? resolve(folder, main) : folder };
    }
  } catch {
    // A folder that we may not look into is grouped by its path alone.
  }
  return undefined;
}
