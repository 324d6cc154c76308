import { execFileSync } from 'node:child_process';

/**
 * The milliseconds in which one thread streams these files and parses each line. It takes a process of its own: inside
 * the benchmark's the same pass is about 15% slower, which would flatter every row that is set against it.
 */
export function measureFloor(paths: readonly string[]): number {
  const options = { input: JSON.stringify(paths), encoding: 'utf8' } as const;
  return Number(execFileSync(process.execPath, ['bench/out/floor-pass.js'], options));
}
