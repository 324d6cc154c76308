import { HARNESSES } from '../harnesses/registry.ts';
import { Scanner } from '../stores/scanner.ts';
import type { Locations } from './context.ts';

/**
 * The variables that are set and that move a harness's store. A service or an MCP server does not start from the
 * user's shell, and without them would not find those stores. Nothing else of the environment is passed on.
 */
export function storeVariables({ home, storeEnv, archiveOff }: Locations): Record<string, string> {
  const used: Record<string, string> = archiveOff ? { CARRYOVER_ARCHIVE: 'off' } : {};
  const env = new Proxy(storeEnv, {
    get(all, name: string): string | undefined {
      const value = all[name];
      if (value) used[name] = value;
      return value;
    },
  });
  const scanner = new Scanner();
  for (const harness of HARNESSES) harness.roots({ home, env }, scanner);
  return used;
}
