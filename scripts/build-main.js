import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { withQuickSpreads } from './quick-spreads.js';

const OUTDIR = 'dist/main';
/** Each is dozens of small files, which take longer to find and load than a command takes to run. */
const BUNDLED = ['zod', 'hono', '@hono/zod-validator'];
/** These come only as ES modules. */
const BUNDLED_IN_HOOK = ['stemmer', '@secretlint/secretlint-rule-preset-recommend'];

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

/** Leaves out what a harness loads on demand and no hook asks for, which would still have to be parsed. */
const withoutUnused = {
  name: 'without-unused',
  setup({ onResolve }) {
    onResolve({ filter: /\/(sample|decoder|rows)\.ts$/ }, ({ kind, path, resolveDir }) => {
      const isNeeded = path.endsWith('decoder.ts') && existsSync(join(resolveDir, dirname(path), 'hooks.ts'));
      return kind === 'dynamic-import' && !isNeeded ? { path, external: true } : undefined;
    });
  },
};

// A hook is one file, since finding and linking its chunks would take half of its time. In CommonJS a package that
// is left outside is still loaded only when it is needed.
const hook = await build({
  entryPoints: ['main/hooks/main.ts'],
  outfile: `${OUTDIR}/hook.cjs`,
  bundle: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED_IN_HOOK.includes(name)),
  define: { 'import.meta.url': 'hookUrl' },
  banner: { js: `'use strict'; const hookUrl = require('node:url').pathToFileURL(__filename).href;` },
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minify: true,
  plugins: [withoutUnused],
  logLevel: 'warning',
  write: false,
});
files.push(...hook.outputFiles.map(({ path, text }) => [path, text]));

rmSync(OUTDIR, { recursive: true, force: true });
mkdirSync(OUTDIR, { recursive: true });
for (const [path, code] of files) writeFileSync(path, code);
