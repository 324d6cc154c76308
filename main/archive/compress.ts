import { createRequire } from 'node:module';
import type Zstd from '@mongodb-js/zstd';

/** A quarter quicker than zstd's default of 3, for 3% more room. */
const LEVEL = 2;

// The package's main module declares a level but does not pass it on.
const zstd: typeof Zstd = createRequire(import.meta.url)('@mongodb-js/zstd/bindings.js');

export function compress(bytes: Buffer): Promise<Buffer> {
  return zstd.compress(bytes, LEVEL);
}
