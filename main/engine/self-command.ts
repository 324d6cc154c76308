import { homedir } from 'node:os';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from '../../shared/harnesses.ts';
import { quoteForPosix, quoteForPowerShell, stringForPowerShell } from '../../shared/shell.ts';
import { isInside } from '../stores/paths.ts';
import { defaultDataDir } from '../user/data-folder.ts';
import type { Locations } from './context.ts';

/** How this copy of Carryover is being run. */
export interface Runtime {
  readonly executable: string;
  readonly script: string;
  readonly isElectron: boolean;
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

export interface SelfCommand {
  readonly command: Command;
  /** Must be set for the command. Empty but for the packaged app. */
  readonly env: Readonly<Record<string, string>>;
}

export function currentRuntime(): Runtime {
  return {
    executable: process.execPath,
    // Two folders up from both main/engine/ and dist/main/.
    script: fileURLToPath(new URL('../../bin/carryover.js', import.meta.url)),
    isElectron: process.versions.electron !== undefined,
    platform: process.platform,
    home: homedir(),
    env: process.env,
  };
}

/** A command that runs `carryover ARGS` on the same data later, from another program, with any PATH and folder. */
export function selfCommand(
  { home, dataDir }: Pick<Locations, 'home' | 'dataDir'>,
  args: readonly string[],
  runtime: Runtime = currentRuntime(),
): SelfCommand {
  const flags = [
    ...(home === resolve(runtime.home) ? [] : ['--home', home]),
    // The default is taken without the environment, which the other program may not share.
    ...(dataDir === defaultDataDir(runtime.home, {}, runtime.platform) ? [] : ['--data-dir', dataDir]),
  ];
  return { command: [...launcher(runtime), ...args, ...flags], env: runtime.isElectron ? AS_NODE : {} };
}

const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** An AppImage is mounted at a new path for each run, so the script is found from the executable of that run. */
function launcher({ executable, script, env: { APPIMAGE, APPDIR } }: Runtime): Command {
  // A terminal inside another program's AppImage inherits these variables too.
  if (!APPIMAGE || !APPDIR || !isInside(APPDIR, executable)) return [executable, script];
  const path = `require("path").resolve(process.execPath,${JSON.stringify(relative(executable, script))})`;
  const load = `import(require("url").pathToFileURL(process.argv[1]=${path}))`;
  // Unless the flag is there, AppRun can put it first, where Node refuses it. Here it holds the script's place.
  return [APPIMAGE, '-e', load, '--', '--no-sandbox'];
}

/** For a program that takes a line of shell and no list of words. */
export function selfCommandLine({ command, env }: SelfCommand, shell: 'posix' | 'powershell'): string {
  const variables = Object.entries(env);
  if (shell === 'posix') {
    const assignments = variables.map(([name, value]) => `${name}=${quoteForPosix(value)}`);
    return [...assignments, ...command.map(quoteForPosix)].join(' ');
  }
  const assignments = variables.map(([name, value]) => `$env:${name}=${stringForPowerShell(value)};`);
  // PowerShell neither waits for a windowed program nor takes its output, unless that is piped.
  const waiting = variables.length > 0 ? ['| Write-Output'] : [];
  return [...assignments, '&', ...command.map(quoteForPowerShell), ...waiting].join(' ');
}
