import { join } from 'node:path';
import type { HookEvent } from '../../../shared/hooks.ts';
import { asString, asStrings, type JsonObject } from '../../../shared/json.ts';
import { requiredText, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';

// No stop hook: neither its input nor the transcript has a token count.
export const hooks: HookDialect = {
  abilities: 'Briefs new chats, in the editor too, and saves a handoff before a compaction. No hook follows one.',
  setup: {
    kind: 'entries',
    path: ({ home }) => join(home, '.cursor', 'hooks.json'),
    required: { version: 1 },
    entries(commandFor) {
      const entry = (event: HookEvent): JsonObject => ({ command: commandFor(event).line, timeout: TIMEOUT_SECONDS });
      return {
        sessionStart: entry('session-start'),
        preCompact: entry('pre-compact'),
        sessionEnd: entry('session-end'),
      };
    },
  },
  read(_event, input) {
    const sessionKey = requiredText(input.conversation_id, 'conversation_id');
    // An editor window can have no folder open.
    const [cwd] = asStrings(input.workspace_roots);
    return cwd ? { sessionKey, cwd, transcript: asString(input.transcript_path), start: 'unknown' } : undefined;
  },

  briefLimit: 7000,
  brief: (text) => ({ additional_context: text }),
  freshStart: '/clear',
};
