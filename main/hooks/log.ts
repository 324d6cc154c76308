import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../shared/errors.ts';
import { line } from '../baton/markdown.ts';
import { ensurePrivateFolder } from '../user/data-folder.ts';

const LARGEST_BYTES = 256 * 1024;

/** Never throws: where even the log cannot be written, the agent must still go on. */
export function logFault(dataDir: string, args: readonly string[], fault: unknown): void {
  try {
    const path = join(dataDir, 'hooks.log');
    ensurePrivateFolder(dataDir);
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_BYTES) renameSync(path, `${path}.old`);
    const entry = line(`${args.join(' ')}: ${messageOf(fault)}`, 1000);
    appendFileSync(path, `${new Date().toISOString()} ${entry}\n`, { mode: 0o600 });
  } catch {
    return;
  }
}
