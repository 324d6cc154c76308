import type { Command } from './harnesses.ts';

/** A session recorded under WSL in `/mnt/d/work` lies in `D:\work` for Windows. */
export function localPath(path: string, platform: string): string {
  const mount = platform === 'win32' ? /^\/mnt\/([a-z])(?:\/(.*))?$/s.exec(path) : null;
  return mount ? `${mount[1]?.toUpperCase()}:\\${(mount[2] ?? '').replaceAll('/', '\\')}` : path;
}

/** Fish reads a backslash inside single quotes as an escape, so those stand outside them, as quotes do. */
export function quoteForPosix(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

/** PowerShell also takes typographic quotes for single quotes. */
export function stringForPowerShell(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}

export function quoteForPowerShell(word: string): string {
  return /^[\w:\\/-][\w:.\\/-]*$/.test(word) ? word : stringForPowerShell(word);
}

/** A line to paste into the system's usual shell, in which every word stays one word. */
export function shellLine(command: Command, cwd: string | null, platform: string): string {
  const isWindows = platform === 'win32';
  const run = command.map(isWindows ? quoteForPowerShell : quoteForPosix).join(' ');
  if (cwd === null) return run;
  if (!isWindows) return `cd ${quoteForPosix(cwd)} && ${run}`;
  return `Set-Location -LiteralPath ${quoteForPowerShell(localPath(cwd, platform))}; if ($?) { ${run} }`;
}
