import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { oneLine } from '../../../shared/text.ts';
import type { GlobalOptions } from '../options.ts';
import { warn } from '../output.ts';

const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** A window that fails this soon never opened, as when a library or the sandbox's helper is missing. */
const START_UP_MS = 5000;

export async function run(options: GlobalOptions): Promise<void> {
  const obstacle = await runElectron(options);
  if (!obstacle) return;
  warn(`${obstacle}, so the same window is served to your browser instead.`);
  await (await import('./serve.ts')).run(options);
}

/** Resolves when the window closes, or with the reason why it cannot open. */
async function runElectron(options: GlobalOptions): Promise<string | undefined> {
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) return 'There is no display';
  const found = findElectron();
  if ('obstacle' in found) return found.obstacle;
  const { binary } = found;
  const flags = [
    ...(options.home ? [`--home=${resolve(options.home)}`] : []),
    ...(options.dataDir ? [`--data-dir=${resolve(options.dataDir)}`] : []),
    ...(options.demo ? ['--demo'] : []),
  ];
  const startedAt = Date.now();
  const [status] = await once(spawn(binary, [PACKAGE_ROOT, ...flags], { stdio: 'inherit', env }), 'exit').catch(() => [
    1,
  ]);
  if (status !== 0 && Date.now() - startedAt < START_UP_MS) return 'Electron could not start';
  process.exitCode = status ?? 1;
  return undefined;
}

/** The package fetches its binary when it is first loaded. That happens in a child, to keep a failure's noise out. */
function findElectron(): { binary: string } | { obstacle: string } {
  let entry: string;
  try {
    entry = createRequire(import.meta.url).resolve('electron');
  } catch {
    return { obstacle: 'This install has no Electron' };
  }
  if (!existsSync(join(dirname(entry), 'path.txt')))
    warn('Fetching Electron, once. `carryover serve` shows the same window in your browser without it.');
  const { stdout, stderr } = spawnSync(process.execPath, ['-p', 'require(process.argv[1])', entry], {
    encoding: 'utf8',
  });
  const binary = stdout?.trim().split('\n').at(-1);
  if (binary && existsSync(binary)) return { binary };
  const cause = /^\w*Error\b.*/m.exec(stderr ?? '')?.[0];
  return { obstacle: `The Electron binary cannot be had${cause ? ` (${oneLine(cause, 200)})` : ''}` };
}
