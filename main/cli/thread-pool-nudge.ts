import { access } from 'node:fs';

const EVERY_MS = 3000;

/**
 * The signal that wakes Node's thread pool can be lost (seen with glibc 2.36), and the request that it stood for then
 * waits forever. Any later request signals again, so this makes one. The timer keeps no process alive.
 */
export function nudgeThreadPool(): void {
  if (process.platform === 'linux') setInterval(() => access('/', () => {}), EVERY_MS).unref();
}
