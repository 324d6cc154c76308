import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { nudgeThreadPool } from './thread-pool-nudge.ts';

nudgeThreadPool();

const { positionals, values } = parseArgs({
  args: process.argv.slice(2),
  options: { home: { type: 'string' }, 'data-dir': { type: 'string' }, help: { type: 'boolean', short: 'h' } },
  strict: false,
});
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

// A hook goes around the usual parser, whose status for wrong usage, 2, would block the agent.
if (positionals[0] === 'hook' && !values.help) {
  const flags = { home: textOf(values.home), dataDir: textOf(values['data-dir']) };
  const load = async (): Promise<typeof import('../hooks/main.ts')> => createRequire(import.meta.url)('./hook.cjs');
  await load()
    .then(({ runHook }) => runHook(positionals.slice(1), flags))
    .catch(() => {});
} else await import('./program.ts');
