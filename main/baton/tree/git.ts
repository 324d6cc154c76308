import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { codeOf, messageOf } from '../../../shared/errors.ts';

export interface FileDiff {
  readonly path: string;
  /** From the first `@@` on. */
  readonly hunks: string;
}

export type WorkingTree =
  | {
      /** `git status --short --branch`. */
      readonly status: string;
      /** Against HEAD, staged or not. Null where they could not be read, as before the first commit. */
      readonly diffs: readonly FileDiff[] | null;
    }
  | { readonly unreadable: string };

const LIMITS = { timeout: 10_000, maxBuffer: 16 * 1024 * 1024 };

/** A repository's settings can name programs for git to run. Settings on the command line outrank them. */
const HARMLESS = [
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'core.quotePath=false',
  'color.ui=false',
  'color.status=false',
  'status.relativePaths=true',
  'status.submoduleSummary=false',
];

function git(folder: string, settings: readonly string[], args: readonly string[]): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  // A partial clone fetches what it lacks, through a transport that its settings name.
  const env = { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  // -C rather than a working folder, in which Windows would look for git.exe first.
  const options = ['-C', folder, '--no-pager', '--no-optional-locks', ...settings.flatMap((one) => ['-c', one])];
  return new Promise((resolve, reject) => {
    execFile('git', [...options, ...args], { ...LIMITS, env, windowsHide: true }, (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { message: stderr.trim() || error.message })) : resolve(stdout),
    );
  });
}

/** No switch turns all filters off, so each that is defined is emptied by name. */
async function withoutFilters(folder: string): Promise<string[]> {
  const keys = (await git(folder, HARMLESS, ['config', '--list', '--name-only', '-z'])).split('\0');
  const filters = new Set(keys.flatMap((key) => /^filter\.(.*)\.[^.]*$/s.exec(key)?.[1] ?? []));
  if ([...filters].some((name) => /[=\ufffd]/.test(name)))
    throw new Error('it has a filter that cannot be switched off');
  const emptied = ['clean=', 'smudge=', 'process=', 'required=false'];
  return [...HARMLESS, ...[...filters].flatMap((name) => emptied.map((setting) => `filter.${name}.${setting}`))];
}

/**
 * Reads the part of a repository under a folder. It runs none of the repository's programs and writes nothing.
 * This resolves as soon as git is at work on the tree, so that the caller can do its own work meanwhile.
 */
export function startReadingTree(folder: string): Promise<{ readonly tree: Promise<WorkingTree> }> {
  return withoutFilters(folder).then(
    (settings) => ({ tree: statusAndDiffs(folder, settings).catch(unreadable) }),
    (error: unknown) => ({ tree: Promise.resolve(unreadable(error)) }),
  );
}

async function statusAndDiffs(folder: string, settings: readonly string[]): Promise<WorkingTree> {
  const run = (args: string): Promise<string> => git(folder, settings, args.split(' '));
  const [status, patch] = await Promise.all([
    run('status --short --branch --ignore-submodules=all -- .'),
    run('diff-index --patch --relative --no-prefix --no-ext-diff --no-textconv --ignore-submodules=all HEAD --').catch(
      () => null,
    ),
  ]);
  return { status, diffs: patch === null ? null : splitPatch(patch) };
}

function unreadable(error: unknown): WorkingTree {
  if (codeOf(error) === 'ENOENT') return { unreadable: 'git is not installed' };
  return { unreadable: messageOf(error).replace(/^fatal: | \(or any.*|\n.*/gs, '') };
}

function splitPatch(patch: string): FileDiff[] {
  return patch.split(/^diff --git .*\n/m).flatMap((part) => {
    const [, before, after] = /^--- (.*?)\t?\n\+\+\+ (.*?)\t?\n/m.exec(part) ?? [];
    const path = after === '/dev/null' ? before : after;
    return path ? [{ path, hunks: part.slice(part.search(/^@@/m)) }] : [];
  });
}
