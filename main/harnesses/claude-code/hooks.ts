import { join } from 'node:path';
import { asCount, asObject } from '../../../shared/json.ts';
import { addContext, block, commandGroups, readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';

const WINDOWS = [200_000, 1_000_000];

export const hooks: HookDialect = {
  abilities: 'Briefs new and compacted sessions, asks for a handoff, and skips an early automatic compaction.',
  setup: {
    kind: 'entries',
    path: ({ home, env }) => join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    // On Windows too, Claude Code gives a hook's command to Bash.
    entries: (commandFor) => commandGroups((event) => ({ command: commandFor(event).posix, timeout: TIMEOUT_SECONDS })),
  },

  read(_event, input) {
    // Cursor runs Claude Code's hooks as well, with input of its own.
    if ('conversation_id' in input || 'cursor_version' in input) return undefined;
    return { ...readCall(input), contextWindow: asCount(asObject(input.context_window).context_window_size) };
  },
  leastWindow: (model, tokens) => (model.includes('claude') ? WINDOWS.find((window) => tokens <= window) : undefined),

  briefLimit: 9500,
  brief: addContext(),
  freshStart: '/clear',
  handOff: ({ toModel }) => block(toModel),
  skipCompaction: block,
};
