import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { version } from '../../package.json';

/** Names the built code that is on disk now. The worker's entry names its chunks by their hashes. */
export function buildOnDisk(): string {
  const hash = createHash('sha256');
  for (const entry of ['./cli.cjs', './commands.cjs', './worker.js'])
    hash.update(readFileSync(new URL(entry, import.meta.url)));
  return `${version}+${hash.digest('hex').slice(0, 8)}`;
}
