import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { withQuickSpreads } from './quick-spreads.js';

const OUTDIR = 'dist/main';
/** Each is dozens of small files, which take longer to find and load than a command takes to run. */
const BUNDLED = ['zod', 'hono', '@hono/zod-validator'];

const entryPoints = {
  cli: 'main/cli/main.ts',
  worker: 'main/engine/worker.ts',
  desktop: 'main/desktop/main.ts',
};

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const { outputFiles } = await build({
  entryPoints,
  outdir: OUTDIR,
  bundle: true,
  // Each command's code lands in a chunk of its own, which loads only when the command runs.
  splitting: true,
  external: ['electron', ...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name))],
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
  write: false,
});
const files = outputFiles.map(({ path, text }) => [path, withQuickSpreads(text)]);
rmSync(OUTDIR, { recursive: true, force: true });
mkdirSync(OUTDIR, { recursive: true });
for (const [path, code] of files) writeFileSync(path, code);
