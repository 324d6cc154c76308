import { join } from 'node:path';
import {
  addContext,
  block,
  commandGroups,
  readCall,
  TIMEOUT_SECONDS,
  withBriefAtPrompt,
} from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';
import { expandHome } from '../pi/layout.ts';

/** What SessionStart adds is in no file, so the rules of a handoff that came that way could not be passed on. */
const AT_PROMPT = 'UserPromptSubmit';

export const hooks: HookDialect = {
  abilities: 'Briefs new and compacted sessions, and asks for a handoff.',
  setup: {
    kind: 'entries',
    path: ({ home, env }) => join(expandHome(env.QWEN_HOME || '~/.qwen', home), 'settings.json'),
    entries(commandFor) {
      // Every release takes a timeout of 1000 or more as milliseconds.
      const groups = commandGroups((event) => ({ command: commandFor(event).line, timeout: TIMEOUT_SECONDS * 1000 }));
      return withBriefAtPrompt(groups, AT_PROMPT, 'resume|compact');
    },
  },
  read: (_event, input) => (input.agent_id ? undefined : readCall(input, AT_PROMPT)),

  briefLimit: 9500,
  brief: addContext(AT_PROMPT),
  freshStart: '/clear',
  handOff: ({ toModel }) => block(toModel),
};
