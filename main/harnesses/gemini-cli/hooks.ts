import { join } from 'node:path';
import { addContext, commandGroups, EVENT_NAMES, readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';

const NAMES = { ...EVENT_NAMES, stop: 'AfterAgent', 'pre-compact': 'PreCompress' };

export const hooks: HookDialect = {
  abilities: 'Briefs new sessions, and tells you of a handoff. No hook follows a compression.',
  setup: {
    kind: 'entries',
    path: ({ home, env }) => join(env.GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
    entries: (commandFor) =>
      commandGroups((event) => ({ command: commandFor(event).line, timeout: TIMEOUT_SECONDS * 1000 }), NAMES),
  },
  // An automatic PreCompress fires before the threshold is even tested, so it says nothing of a compression.
  read: (event, input) => (event === 'pre-compact' && input.trigger === 'auto' ? undefined : readCall(input)),

  briefLimit: 9500,
  brief: addContext,
  freshStart: '/clear',
  handOff: ({ toUser }) => ({ systemMessage: toUser }),
};
