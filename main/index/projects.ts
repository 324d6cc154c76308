import { readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';

/** Worktrees kept inside their project, which the path still tells after they are removed. */
const NESTED_WORKTREE = /[\\/](\.\w+[\\/]worktrees|\.worktrees)[\\/].+$/;
const HOME_FOLDER = /^(\/(home|Users)\/[^/]+|\/root|[A-Za-z]:\\Users\\[^\\]+)$/;
const WORKTREE_LINK = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+\s*$/;

/** Finds the project that a working folder belongs to: its repository, and for a worktree the main checkout. */
export function createProjectFinder(home: string): (cwd: string) => string {
  const known = new Map<string, string>();
  const isHome = (folder: string): boolean => folder === home || HOME_FOLDER.test(folder);
  return (cwd) => {
    let project = known.get(cwd);
    if (project === undefined) {
      const folder = cwd.replace(/(?<=[^:\\/])[\\/]+$/, '');
      const outer = folder.replace(NESTED_WORKTREE, '');
      project = repositoryOf(folder, isHome) ?? (isHome(outer) ? folder : outer);
      known.set(cwd, project);
    }
    return project;
  };
}

function repositoryOf(cwd: string, isHome: (folder: string) => boolean): string | undefined {
  // A session can come from anyone, and on Windows a look at a \\host\share path would contact that host.
  if (!isAbsolute(cwd) || /^[\\/]{2}/.test(cwd)) return undefined;
  try {
    if (!statSync(cwd, { throwIfNoEntry: false })) return undefined;
    // A repository of dotfiles in the home folder is nobody's project.
    for (let folder = cwd; !isHome(folder) && folder !== dirname(folder); folder = dirname(folder)) {
      const git = statSync(join(folder, '.git'), { throwIfNoEntry: false });
      if (!git) continue;
      const main = git.isFile() ? WORKTREE_LINK.exec(readFileSync(join(folder, '.git'), 'utf8'))?.[1] : undefined;
      return main ? resolve(folder, main) : folder;
    }
  } catch {
    // A folder that we may not look into is grouped by its path alone.
  }
  return undefined;
}
