import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** The system on which programs are looked for and started. */
export interface Host {
  readonly platform: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A program's full path. Relative entries of the PATH are skipped, since they would point into a project. */
export function findProgram(name: string, { platform, env }: Host): string | undefined {
  const endings = platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const stems = isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name));
  return stems.flatMap((stem) => endings.map((ending) => stem + ending)).find(isRunnable);
}

/** An app that the desktop started lacks the folders which the user's shell adds to the PATH. */
export function withLoginPath(host: Host): Promise<Host> {
  const { platform, env } = host;
  if (platform === 'win32' || !env.SHELL) return Promise.resolve(host);
  const shell = env.SHELL;
  return new Promise((resolve) => {
    const child = execFile(
      shell,
      ['-i', '-l', '-c', '/usr/bin/env'],
      { env, timeout: 5000, killSignal: 'SIGKILL' },
      (_error, stdout) => resolve({ platform, env: { ...env, PATH: /^PATH=(.*)$/m.exec(stdout)?.[1] ?? env.PATH } }),
    );
    child.stdin?.end();
  });
}
