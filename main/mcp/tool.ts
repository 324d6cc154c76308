import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import type * as z from 'zod';
import { answer, cleanLine } from './answer.ts';
import type { Connection } from './connection.ts';

interface Tool<Input extends z.ZodObject> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly input: Input;
  readonly annotations: ToolAnnotations;
}

const LONGEST_NAMES = 200;

/** A model that writes `session_id` for `session` would otherwise take the default session's answer for its own. */
function ignoredNote({ name, input }: Tool<z.ZodObject>, given: object): CallToolResult['content'] {
  const known = Object.keys(input.shape);
  const ignored = Object.keys(given).filter((key) => !known.includes(key));
  if (ignored.length === 0) return [];
  const text = `Ignored: ${cleanLine(ignored.join(', '), LONGEST_NAMES)}. The arguments of ${name} are: ${known.join(', ')}.`;
  return [{ type: 'text', text }];
}

export function addTool<Input extends z.ZodObject>(
  server: McpServer,
  connection: Connection,
  tool: Tool<Input>,
  work: (request: z.output<Input>) => Promise<string>,
): void {
  const { name, input, ...about } = tool;
  // Unknown arguments are let through to be named, but the published schema must not invite them.
  const inputSchema: z.ZodObject = input.loose().meta({ additionalProperties: undefined });
  server.registerTool(name, { ...about, inputSchema }, async (given) => {
    const result = await answer(connection, () => work(given as z.output<Input>));
    return { ...result, content: [...result.content, ...ignoredNote(tool, given)] };
  });
}
