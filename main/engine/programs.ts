import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** The system on which programs are looked for and started. */
export interface Host {
  readonly platform: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

const SHELL_PATIENCE_MS = 5000;
const LAST_OUTPUT_MS = 50;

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
    // Detached, since an interactive shell would take over the terminal that we run in.
    const options = { env, detached: true, timeout: SHELL_PATIENCE_MS, killSignal: 'SIGKILL' } as const;
    const child = spawn(shell, ['-i', '-l', '-c', '/usr/bin/env'], { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
    let output = '';
    const finish = (): void => {
      child.stdout.destroy();
      resolve({ platform, env: { ...env, PATH: /^PATH=(.*)\n/m.exec(output)?.[1] ?? env.PATH } });
    };
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
    });
    // Something that the shell's start-up files left running can hold the pipe open for ever.
    child.once('exit', () => setTimeout(finish, LAST_OUTPUT_MS));
    child.once('error', finish);
  });
}
