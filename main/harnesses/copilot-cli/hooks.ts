import { basename, join } from 'node:path';
import type { HookEvent } from '../../../shared/hooks.ts';
import { asString, type JsonObject } from '../../../shared/json.ts';
import { requiredText, startOf, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { Place } from '../harness.ts';
import type { CommandFor, HookDialect } from '../hooks.ts';
import { LOG_FILE, STATE_FOLDER } from './layout.ts';

function rootOf({ home, env }: Place): string {
  return env.COPILOT_HOME || join(home, '.copilot');
}

// No stop hook: what agentStop prints is not known to reach the model or the user.
function hooksFile(commandFor: CommandFor): string {
  const entry = (event: HookEvent): JsonObject[] => {
    const { posix: bash, powershell } = commandFor(event);
    return [{ type: 'command', bash, powershell, timeoutSec: TIMEOUT_SECONDS }];
  };
  const all = {
    sessionStart: entry('session-start'),
    userPromptSubmitted: entry('session-start'),
    preCompact: entry('pre-compact'),
    sessionEnd: entry('session-end'),
  };
  return `${JSON.stringify({ version: 1, hooks: all }, null, 2)}\n`;
}

export const hooks: HookDialect = {
  abilities: 'Briefs new sessions and, with their next prompt, compacted ones. Saves a handoff before a compaction.',
  setup: { kind: 'file', path: (place) => join(rootOf(place), 'hooks', 'carryover.json'), content: hooksFile },
  read(_event, input, place) {
    const sessionKey = requiredText(input.sessionId, 'sessionId');
    return {
      sessionKey,
      cwd: requiredText(input.cwd, 'cwd'),
      transcript: asString(input.transcriptPath) || join(rootOf(place), STATE_FOLDER, basename(sessionKey), LOG_FILE),
      // Older releases ignore what a prompt's hook prints, so no handoff is entrusted to it.
      start: input.source === undefined && 'prompt' in input ? 'later-prompt' : startOf(input.source),
    };
  },

  // It has a limit, whose value is not published: this is the least that another harness has.
  briefLimit: 7000,
  brief: (additionalContext) => ({ additionalContext }),
  freshStart: '/clear',
};
