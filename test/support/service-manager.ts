import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { putProgram } from './baton.ts';
import { scratch } from './scratch.ts';

const STAND_IN = fileURLToPath(new URL('../background/stand-in.mjs', import.meta.url));

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A scratch home, and a PATH that holds nothing but stand-ins for the service managers' programs. */
export function standInManager() {
  const [folder, home] = [scratch(), scratch()];
  for (const name of ['systemctl', 'launchctl', 'schtasks.exe'])
    putProgram(join(folder, name), `exec '${process.execPath}' '${STAND_IN}' '${folder}' ${name.split('.')[0]} "$@"`);
  const read = (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');
  const pid = () => Number(read('pid'));
  onTestFinished(() => pid() && isRunning(pid()) && process.kill(pid(), 'SIGKILL'));
  return { folder, home, pid, calls: () => read('calls'), env: { PATH: folder, HOME: home, USERNAME: 'user' } };
}
