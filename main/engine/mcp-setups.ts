import type { McpSetup } from '../../shared/harnesses.ts';
import { HARNESSES } from '../harnesses/registry.ts';
import type { Locations } from './context.ts';
import { currentRuntime, type Runtime, selfCommand } from './self-command.ts';
import { storeVariables } from './store-variables.ts';

/** What to paste where, for each harness that takes MCP servers. `flags` follow `carryover mcp`. */
export function mcpSetups(
  locations: Locations,
  flags: readonly string[],
  runtime: Runtime = currentRuntime(),
): McpSetup[] {
  const self = selfCommand(locations, ['mcp', ...flags], runtime);
  const variables = { ...storeVariables(locations), ...self.env };
  const env = Object.keys(variables).length > 0 ? variables : undefined;
  return HARNESSES.flatMap(({ id, name, mcpSetup }) =>
    mcpSetup ? [{ harness: id, name, ...mcpSetup('carryover', self.command, env) }] : [],
  );
}
