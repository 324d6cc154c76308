import { join, resolve } from 'node:path';
import type { Place } from '../harness.ts';
import type { HookDialect } from '../hooks.ts';
import { EXTENSION_PROTOCOL, extensionSource } from '../pi/extension.ts';
import { expandHome } from '../pi/layout.ts';

const HANDLERS = `  pi.on('session_before_switch', async (_event, ctx) => {
    await hook('session-end', ctx);
  });
  pi.on('session_switch', () => {
    source = 'unknown';
  });
  pi.on('session_stop', (event, ctx) => hook('stop', ctx, { stop_hook_active: event.stop_hook_active }));

  // Only a compaction at the threshold can be skipped: after an overflow the session cannot go on without one.
  let isAtThreshold = false;
  pi.on('auto_compaction_start', (event) => {
    isAtThreshold = event.reason === 'threshold';
  });
  pi.on('auto_compaction_end', () => {
    isAtThreshold = false;
  });
  pi.on('session_before_compact', (_event, ctx) =>
    hook('pre-compact', ctx, { trigger: isAtThreshold ? 'auto' : 'manual' }),
  );
`;

/** PI_CODING_AGENT_DIR is passed over: Pi reads it too, and the two extensions are not the same. */
function agentFolder({ home, env }: Place): string {
  return join(resolve(home, expandHome(env.PI_CONFIG_DIR || '.omp', home)), 'agent');
}

export const hooks: HookDialect = {
  ...EXTENSION_PROTOCOL,
  abilities: 'Briefs new and compacted sessions, asks for a handoff, and skips an early automatic compaction.',
  setup: {
    kind: 'file',
    path: (place) => join(agentFolder(place), 'extensions', 'carryover.ts'),
    content: (commandFor) => extensionSource(commandFor, HANDLERS),
  },
  handOff: ({ toModel }) => ({ continue: true, additionalContext: toModel }),
};
