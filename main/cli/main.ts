import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { resolveLocations } from '../engine/locations.ts';
import { loadBundle } from './code-cache.ts';
import { nudgeThreadPool } from './thread-pool-nudge.ts';

const { positionals, values } = parseArgs({
  args: process.argv.slice(2),
  options: { home: { type: 'string' }, 'data-dir': { type: 'string' }, help: { type: 'boolean', short: 'h' } },
  strict: false,
});
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const flags = { home: textOf(values.home), dataDir: textOf(values['data-dir']) };

/** Each command, and each event of a hook, runs other code and so has a cache of its own. */
function load<Exports>(bundle: string, use: string | undefined): Exports {
  const { dataDir } = resolveLocations({ dataDir: flags.dataDir }, process.env);
  const cacheFile = use && /^[a-z-]+$/.test(use) && !values.help ? join(dataDir, 'code-cache', use) : undefined;
  return loadBundle(new URL(bundle, import.meta.url), cacheFile);
}

/** A hook goes around the usual parser, whose status for wrong usage, 2, would block the agent. */
async function hook(): Promise<void> {
  try {
    const { runHook } = load<typeof import('../hooks/main.ts')>('./hook.cjs', positionals.join('-'));
    await runHook(positionals.slice(1), flags);
  } catch {}
}

nudgeThreadPool();
if (positionals[0] === 'hook' && !values.help) void hook();
else void load<typeof import('./program.ts')>('./commands.cjs', positionals[0]).runCommandLine();
