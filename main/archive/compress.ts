import { createRequire } from 'node:module';
import type Zstd from '@mongodb-js/zstd';

/** Each level up takes a fifth longer, and saves 3% of the room. */
const LEVEL = 1;

// The package's main module declares a level but does not pass it on.
const zstd: typeof Zstd = createRequire(import.meta.url)('@mongodb-js/zstd/bindings.js');

export function compress(bytes: Buffer): Promise<Buffer> {
  return zstd.compress(bytes, LEVEL);
}
