import { join } from 'node:path';
import {
  addContext,
  commandGroups,
  EVENT_NAMES,
  readCall,
  TIMEOUT_SECONDS,
  withBriefAtPrompt,
} from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';

const NAMES = { ...EVENT_NAMES, stop: 'AfterAgent', 'pre-compact': 'PreCompress' };
const AT_PROMPT = 'BeforeAgent';

export const hooks: HookDialect = {
  abilities: 'Briefs new and compressed sessions with their next prompt, and tells you of a handoff.',
  setup: {
    kind: 'entries',
    path: ({ home, env }) => join(env.GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
    entries(commandFor) {
      const groups = commandGroups(
        (event) => ({ command: commandFor(event).line, timeout: TIMEOUT_SECONDS * 1000 }),
        NAMES,
      );
      return withBriefAtPrompt(groups, AT_PROMPT, 'resume');
    },
  },
  read(event, input) {
    // An automatic PreCompress fires before the threshold is even tested, so it says nothing of a compression.
    if (event === 'pre-compact' && input.trigger === 'auto') return undefined;
    // After /clear, Gemini CLI throws away what SessionStart adds, and a handoff would be lost with it.
    return input.source === 'clear' ? undefined : readCall(input, AT_PROMPT);
  },

  briefLimit: 9500,
  brief: addContext(AT_PROMPT),
  freshStart: '/clear',
  handOff: ({ toUser }) => ({ systemMessage: toUser }),
};
