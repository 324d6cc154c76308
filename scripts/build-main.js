import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { withAsciiPatterns } from './ascii-patterns.js';
import { withQuickSpreads } from './quick-spreads.js';

const OUTDIR = 'dist/main';
/** These take longer to find and load than a command takes to run. */
const BUNDLED = [
  'zod',
  'hono',
  '@hono/zod-validator',
  'commander',
  'fzstd',
  'stemmer',
  '@secretlint/secretlint-rule-preset-recommend',
];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const common = {
  outdir: OUTDIR,
  bundle: true,
  external: ['electron', ...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name))],
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  write: false,
};

const commonJs = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': 'bundleUrl' },
};

/** CommonJS, as `bin/` is, since starting Node's loader of ES modules is a tenth of a short command's time. */
const entry = {
  ...commonJs,
  banner: { js: `'use strict';const bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
};

/** One file, run by main/cli/code-cache.ts. Each module in it, and each package outside, still loads only on demand. */
const cacheable = {
  ...commonJs,
  supported: { 'dynamic-import': false },
  banner: { js: `(function (module, require, bundleUrl) {'use strict';` },
  footer: { js: '})' },
  // Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
};

/** Leaves out what a harness loads on demand and no hook asks for. */
const withoutUnused = {
  name: 'without-unused',
  setup({ onResolve }) {
    onResolve({ filter: /\/(sample|decoder|rows)\.ts$/ }, ({ kind, path, resolveDir }) => {
      const isNeeded = path.endsWith('decoder.ts') && existsSync(join(resolveDir, dirname(path), 'hooks.ts'));
      return kind === 'dynamic-import' && !isNeeded ? { path, external: true } : undefined;
    });
  },
};

const builds = await Promise.all([
  build({ ...entry, entryPoints: { cli: 'main/cli/main.ts' } }),
  build({ ...cacheable, entryPoints: { commands: 'main/cli/program.ts' } }),
  build({ ...cacheable, entryPoints: { hook: 'main/hooks/main.ts' }, plugins: [withoutUnused] }),
  // Each task's code lands in a chunk of its own, which loads only when the task runs.
  build({
    ...common,
    format: 'esm',
    splitting: true,
    entryPoints: { worker: 'main/engine/worker.ts', desktop: 'main/desktop/main.ts' },
  }),
]);
const files = builds
  .flatMap(({ outputFiles }) => outputFiles)
  .map(({ path, text }) => [path, withAsciiPatterns(withQuickSpreads(text))]);

rmSync(OUTDIR, { recursive: true, force: true });
mkdirSync(OUTDIR, { recursive: true });
for (const [path, code] of files) writeFileSync(path, code);
