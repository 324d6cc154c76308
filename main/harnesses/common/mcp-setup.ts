import type { Command } from '../../../shared/harnesses.ts';

/** The `mcpServers` document that most harnesses take. */
export function mcpServersJson(name: string, [command, ...args]: Command): string {
  return JSON.stringify({ mcpServers: { [name]: { command, args } } }, null, 2);
}
