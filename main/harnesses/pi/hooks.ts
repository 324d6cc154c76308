import { join } from 'node:path';
import type { HookDialect } from '../hooks.ts';
import { EXTENSION_PROTOCOL, extensionSource } from './extension.ts';
import { expandHome } from './layout.ts';

const HANDLERS = `  pi.on('agent_settled', async (_event, ctx) => {
    const reply = await hook('stop', ctx);
    if (reply) ctx.ui?.notify(reply.notice, 'info');
  });
  // Only a compaction at the threshold can be skipped: after an overflow the session cannot go on without one.
  pi.on('session_before_compact', (event, ctx) =>
    hook('pre-compact', ctx, { trigger: event.reason === 'threshold' ? 'auto' : 'manual' }),
  );
`;

export const hooks: HookDialect = {
  ...EXTENSION_PROTOCOL,
  abilities: 'Briefs new and compacted sessions, tells you of a handoff, and skips an early automatic compaction.',
  setup: {
    kind: 'file',
    path: ({ home, env }) =>
      join(expandHome(env.PI_CODING_AGENT_DIR || '~/.pi/agent', home), 'extensions', 'carryover.ts'),
    content: (commandFor) => extensionSource(commandFor, HANDLERS),
  },
  handOff: ({ toUser }) => ({ notice: toUser }),
};
