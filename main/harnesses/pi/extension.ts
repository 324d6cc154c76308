/** Pi and its relatives have no shell hooks, so a generated extension runs ours. */
import { HOOK_EVENTS } from '../../../shared/hooks.ts';
import { asCount } from '../../../shared/json.ts';
import { readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { CommandFor, HookDialect } from '../hooks.ts';

/** `handlers` is the source of the harness's own calls of `pi.on`. It can use `hook` and set `source`. */
export function extensionSource(commandFor: CommandFor, handlers: string): string {
  const commands = HOOK_EVENTS.map((event) => `  '${event}': ${JSON.stringify(commandFor(event).command)},`);
  return `// Written by \`carryover hooks install\`, which replaces any change made here.
import { execFile } from 'node:child_process';

const COMMANDS = {
${commands.join('\n')}
};
const ENV = ${JSON.stringify(commandFor('stop').env)};

// Never rejects: a fault here must not reach the agent.
function hook(event, ctx, fields) {
  return new Promise((resolve) => {
    if (ctx.agent?.kind === 'sub') return resolve('');
    const input = JSON.stringify({
      session_id: ctx.sessionManager.getSessionId(),
      transcript_path: ctx.sessionManager.getSessionFile(),
      cwd: ctx.cwd,
      context_window: ctx.model?.contextWindow,
      ...fields,
    });
    const [program, ...args] = COMMANDS[event];
    const options = { env: { ...process.env, ...ENV }, timeout: ${TIMEOUT_SECONDS * 1000}, windowsHide: true };
    const child = execFile(program, args, options, (_error, stdout) => resolve(stdout));
    child.stdin.on('error', () => {}).end(input);
  })
    .then(JSON.parse)
    .catch(() => undefined);
}

export default function carryover(pi) {
  // Context can be added only with a prompt, so a start waits for the next one.
  let source;
  pi.on('session_start', () => {
    source = 'unknown';
  });
  pi.on('session_compact', () => {
    source = 'compact';
  });
  pi.on('before_agent_start', (_event, ctx) => {
    const pending = source;
    source = undefined;
    return pending && hook('session-start', ctx, { source: pending });
  });
  pi.on('session_shutdown', (_event, ctx) => hook('session-end', ctx));
${handlers}}
`;
}

/** The replies are what the extension's handlers return. */
export const EXTENSION_PROTOCOL: Pick<HookDialect, 'read' | 'briefLimit' | 'brief' | 'freshStart' | 'skipCompaction'> =
  {
    read: (_event, input) => ({ ...readCall(input), contextWindow: asCount(input.context_window) }),
    briefLimit: 9500,
    brief: (content) => ({ message: { customType: 'carryover', content, display: false } }),
    freshStart: '/new',
    skipCompaction: () => ({ cancel: true }),
  };
