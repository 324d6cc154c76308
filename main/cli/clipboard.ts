import { spawnSync } from 'node:child_process';
import { UserError } from '../../shared/errors.ts';
import type { Command } from '../../shared/harnesses.ts';
import { findProgram, type Host } from '../engine/programs.ts';

/** clip.exe would garble all but ASCII. */
const SET_CLIPBOARD = '[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())';

/** The last is for WSL. */
const COPIERS: readonly Command[] = [
  ['pbcopy'],
  ['wl-copy'],
  ['xclip', '-selection', 'clipboard'],
  ['xsel', '--clipboard', '--input'],
  ['powershell', '-NoProfile', '-Command', SET_CLIPBOARD],
  ['powershell.exe', '-NoProfile', '-Command', SET_CLIPBOARD],
];

export function copyToClipboard(text: string, host: Host): void {
  const copied = COPIERS.some(([name, ...args]) => {
    const program = findProgram(name, host);
    // The X11 and Wayland ones stay behind to serve the text, and would hold a pipe of ours open.
    const options = { input: text, env: { ...host.env, LC_CTYPE: 'UTF-8' }, timeout: 10_000 };
    return program && spawnSync(program, args, { ...options, stdio: ['pipe', 'ignore', 'ignore'] }).status === 0;
  });
  if (!copied)
    throw new UserError('There is no clipboard here: none of pbcopy, wl-copy, xclip, xsel and PowerShell worked.');
}
