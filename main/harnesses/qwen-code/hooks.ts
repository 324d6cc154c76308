import { join } from 'node:path';
import { addContext, block, commandGroups, readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';
import { expandHome } from '../pi/layout.ts';

export const hooks: HookDialect = {
  abilities: 'Briefs new and compacted sessions, and asks for a handoff.',
  setup: {
    kind: 'entries',
    path: ({ home, env }) => join(expandHome(env.QWEN_HOME || '~/.qwen', home), 'settings.json'),
    // Every release takes a timeout of 1000 or more as milliseconds.
    entries: (commandFor) =>
      commandGroups((event) => ({ command: commandFor(event).line, timeout: TIMEOUT_SECONDS * 1000 })),
  },
  read: (_event, input) => readCall(input),

  briefLimit: 9500,
  brief: addContext,
  freshStart: '/clear',
  handOff: ({ toModel }) => block(toModel),
};
