import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { HookEvent } from '../../../shared/hooks.ts';
import { Scanner } from '../../stores/scanner.ts';
import { readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { Place } from '../harness.ts';
import { type CommandFor, type HookDialect, type HookTexts, OUR_COMMAND } from '../hooks.ts';
import { MAIN_AGENT } from './discover.ts';

// What SessionStart prints is ignored, so a brief comes with a prompt. Stop can speak only by failing.
const EVENTS: readonly (readonly [HookEvent, string])[] = [
  ['session-start', 'UserPromptSubmit'],
  ['pre-compact', 'PreCompact'],
  ['session-end', 'SessionEnd'],
];

/** A table of hooks with its keys, and the blank line before it. */
const HOOK_TABLE = /(?:^\r?\n)?^\[\[hooks\]\][ \t]*\r?\n(?:\w+ *=.*(?:\r?\n|$))+/gm;

function rootOf({ home, env }: Place): string {
  return env.KIMI_CODE_HOME || join(home, '.kimi-code');
}

async function edit(text: string, commandFor: CommandFor): Promise<HookTexts> {
  const { parse } = await import('smol-toml');
  const tables = EVENTS.map(([event, name]) => {
    const command = JSON.stringify(commandFor(event).line);
    return `\n[[hooks]]\nevent = "${name}"\ncommand = ${command}\ntimeout = ${TIMEOUT_SECONDS}\n`;
  }).join('');
  const uninstall = text.replace(HOOK_TABLE, (table) => (OUR_COMMAND.test(table) ? '' : table));
  const install = text.includes(tables) ? text : uninstall + (/[^\n]$/.test(uninstall) ? '\n' : '') + tables;
  for (const each of [text, uninstall, install]) parse(each);
  return { install, uninstall };
}

/** The input names no transcript, and the name of a session's bucket is not to be worked out from every cwd. */
function logOf(sessionId: string, place: Place): string | undefined {
  const sessions = join(rootOf(place), 'sessions');
  return new Scanner()
    .list(sessions)
    .folders.map((bucket) => join(sessions, bucket, basename(sessionId), 'agents', MAIN_AGENT, 'wire.jsonl'))
    .find((path) => existsSync(path));
}

export const hooks: HookDialect = {
  abilities: 'Briefs new and compacted sessions with their next prompt, and saves a handoff before a compaction.',
  setup: { kind: 'text', path: (place) => join(rootOf(place), 'config.toml'), edit },
  read(_event, input, place) {
    const call = readCall(input);
    return { ...call, transcript: logOf(call.sessionKey, place), start: 'unknown' };
  },

  briefLimit: 7000,
  brief: (text) => text,
  freshStart: '/new',
};
