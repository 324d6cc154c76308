import { join } from 'node:path';
import { addContext, block, commandGroups, readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { HookDialect } from '../hooks.ts';
import { roots } from './discover.ts';

const LONGEST_SESSION_END_SECONDS = 3;

// No `skipCompaction`: all that PreCompact can say is `continue: false`, which stops the turn and not just the summary.
export const hooks: HookDialect = {
  abilities: 'Briefs new and compacted sessions, and asks for a handoff.',
  setup: {
    kind: 'entries',
    path: (place) => join(...roots(place), 'hooks.json'),
    entries: (commandFor) =>
      commandGroups((event) => ({
        command: commandFor(event).line,
        timeout: event === 'session-end' ? LONGEST_SESSION_END_SECONDS : TIMEOUT_SECONDS,
      })),
    note: 'Codex runs no hook until you trust it: open /hooks in Codex and trust all four, again after each update.',
  },
  read: (_event, input) => readCall(input),

  briefLimit: 7000,
  brief: addContext(),
  freshStart: '/new',
  handOff: ({ toModel }) => block(toModel),
};
