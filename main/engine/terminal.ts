import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '../../shared/errors.ts';
import type { Command } from '../../shared/harnesses.ts';
import { localFolder, missingFolderNote } from '../baton/tree/project-files.ts';
import { findProgram, type Host, withLoginPath } from './programs.ts';

// Terminals take a command in ways that end in a shell line. So each is given a script that never changes, and the
// script reads the folder and the arguments as data.

const POSIX_SCRIPT = `#!/bin/sh
here=$(dirname "$0")
set --
for word in "$here"/word-*; do set -- "$@" "$(cat "$word")"; done
folder=$(cat "$here/folder")
path=$(cat "$here/path")
rm -r "$here"
export PATH="$path"
cd "$folder" && "$@" || { printf '\\nIt ended with status %s. Press Enter to close.' "$?"; read -r _; }
`;

const WINDOWS_SCRIPT = `$job = $env:CARRYOVER_JOB | ConvertFrom-Json; $env:CARRYOVER_JOB = $null
Set-Location -LiteralPath $job.folder -ErrorAction Stop; $words = @($job.words); & $job.program @words`;
/** A program that npm installed is a batch file, whose arguments cmd.exe reads once more. */
const UNSAFE_ON_WINDOWS = /["%!&|<>^\r\n]/;

/** Each with what comes before the command. The first two stand for the user's own choice. */
const LINUX_TERMINALS: readonly Command[] = [
  ['xdg-terminal-exec'],
  ['x-terminal-emulator', '-e'],
  ['gnome-terminal', '--'],
  ['ptyxis', '--'],
  ['konsole', '-e'],
  ['xfce4-terminal', '-x'],
  ['ghostty', '-e'],
  ['kitty'],
  ['wezterm', 'start', '--'],
  ['alacritty', '-e'],
  ['foot'],
  ['xterm', '-e'],
];

/** A terminal that cannot start says so within this time. One that has started may never exit. */
const STARTING_MS = 700;

export interface TerminalJob {
  readonly command: Command;
  readonly cwd: string | null;
  /** A private folder for the script. */
  readonly dataDir: string;
}

/** Runs a command in a new terminal window, or throws a `UserError` that says what is missing. */
export async function openTerminal(
  { command: [name, ...words], cwd, dataDir }: TerminalJob,
  given: Host,
): Promise<void> {
  const folder = localFolder(cwd);
  if (!folder) throw new UserError(cwd ? missingFolderNote(cwd) : 'The session names no folder.');
  const host = findProgram(name, given) ? given : await withLoginPath(given);
  const program = findProgram(name, host);
  if (!program) throw new UserError(`The program "${name}" is not installed, or not on the PATH.`);
  if (host.platform === 'win32') return openOnWindows({ folder, program, words }, host, dataDir);
  const terminal = posixTerminal(host);
  const scriptFolder = mkdtempSync(join(dataDir, 'terminal-'));
  const numbered = [program, ...words].map((word, at) => [`word-${String(at).padStart(4, '0')}`, word] as const);
  const files = { ...Object.fromEntries(numbered), folder, path: host.env.PATH ?? '', 'run.command': POSIX_SCRIPT };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(scriptFolder, file), text, { mode: 0o700 });
  const script = join(scriptFolder, 'run.command');
  await start([...terminal, ...(host.platform === 'darwin' ? [script] : ['/bin/sh', script])], host, dataDir).catch(
    (error: unknown) => {
      rmSync(scriptFolder, { recursive: true, force: true });
      throw error;
    },
  );
}

function posixTerminal(host: Host): Command {
  const { DISPLAY, WAYLAND_DISPLAY, TERMINAL } = host.env;
  if (host.platform === 'darwin') return [findProgram('open', host) ?? '/usr/bin/open'];
  if (!DISPLAY && !WAYLAND_DISPLAY) throw new UserError('There is no display on which to open a terminal.');
  const chosen = TERMINAL
    ? (LINUX_TERMINALS.find(([name]) => name === TERMINAL) ?? ([TERMINAL, '-e'] as const))
    : undefined;
  for (const [name, ...lead] of chosen ? [chosen, ...LINUX_TERMINALS] : LINUX_TERMINALS) {
    const path = findProgram(name, host);
    if (path) return [path, ...lead];
  }
  throw new UserError('No terminal program was found. Name yours in the TERMINAL environment variable.');
}

function openOnWindows(
  job: { folder: string; program: string; words: string[] },
  host: Host,
  cwd: string,
): Promise<void> {
  if (job.words.some((word) => UNSAFE_ON_WINDOWS.test(word)))
    throw new UserError('The command has characters that Windows cannot pass on safely.');
  const script = Buffer.from(WINDOWS_SCRIPT, 'utf16le').toString('base64');
  const env = { ...host.env, CARRYOVER_JOB: JSON.stringify(job) };
  const powershell = ['powershell.exe', '-NoLogo', '-NoExit', '-EncodedCommand', script];
  return start([host.env.ComSpec ?? 'cmd.exe', '/d', '/c', 'start', '', ...powershell], { ...host, env }, cwd);
}

function start([program, ...words]: Command, { env }: Host, cwd: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new UserError(`The terminal ${program} did not start: ${cause}.`));
    const child = spawn(program, words, { env, cwd, detached: true, stdio: 'ignore' });
    const timer = setTimeout(resolve, STARTING_MS);
    child.once('error', (error) => fail(messageOf(error)));
    child.once('exit', (status) => {
      clearTimeout(timer);
      if (status) fail(`it exited with status ${status}`);
      else resolve();
    });
    child.unref();
  });
}
