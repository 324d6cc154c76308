import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const entryPoints = {
  cli: 'main/cli/main.ts',
  worker: 'main/engine/worker.ts',
  desktop: 'main/desktop/main.ts',
};

rmSync('dist/main', { recursive: true, force: true });
await build({
  entryPoints,
  outdir: 'dist/main',
  bundle: true,
  // Each command's code lands in a chunk of its own, which loads only when the command runs.
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
