/** The hook protocol that Claude Code began and others took over. */
import { UserError } from '../../../shared/errors.ts';
import { HOOK_EVENTS, type HookEvent } from '../../../shared/hooks.ts';
import { asString, type JsonObject, lookup } from '../../../shared/json.ts';
import type { HookCall, HookDialect } from '../hooks.ts';

export const EVENT_NAMES = {
  'session-start': 'SessionStart',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
  'session-end': 'SessionEnd',
} as const satisfies Record<HookEvent, string>;

/** A hook takes a fraction of this, but a machine can be waking from sleep. */
export const TIMEOUT_SECONDS = 10;

const STARTS: Readonly<Record<string, HookCall['start']>> = {
  startup: 'fresh',
  new: 'fresh',
  clear: 'fresh',
  compact: 'compacted',
  resume: 'resumed',
  fork: 'resumed',
};

export function requiredText(value: unknown, field: string): string {
  if (typeof value === 'string' && value !== '') return value;
  throw new UserError(`The hook's input has no "${field}".`);
}

export function startOf(source: unknown): HookCall['start'] {
  return lookup(STARTS, asString(source)) ?? 'unknown';
}

/** `promptEvent` is the harness's name for the hook that runs at a prompt, if we use one. */
export function readCall(input: JsonObject, promptEvent?: string): HookCall {
  return {
    sessionKey: requiredText(input.session_id, 'session_id'),
    cwd: requiredText(input.cwd, 'cwd'),
    transcript: asString(input.transcript_path) || undefined,
    start: promptEvent && input.hook_event_name === promptEvent ? 'prompt' : startOf(input.source),
    isAutomatic: input.trigger === 'auto',
    isForced: input.stop_hook_active === true,
  };
}

export function addContext(promptEvent?: string): HookDialect['brief'] {
  return (additionalContext, { start }) => ({
    hookSpecificOutput: { hookEventName: start === 'prompt' ? promptEvent : 'SessionStart', additionalContext },
  });
}

export function block(reason: string): JsonObject {
  return { decision: 'block', reason };
}

/** One group for each event, under the harness's name for it. */
export function commandGroups(
  hookFor: (event: HookEvent) => { command: string; timeout: number },
  names: Readonly<Record<HookEvent, string>> = EVENT_NAMES,
): Record<string, JsonObject> {
  return Object.fromEntries(
    HOOK_EVENTS.map((event) => [names[event], { hooks: [{ type: 'command', ...hookFor(event) }] }]),
  );
}

/** Runs the start's command at every prompt, and at a start only for the sources in `matcher`. */
export function withBriefAtPrompt(
  groups: Readonly<Record<string, JsonObject>>,
  promptEvent: string,
  matcher: string,
): Record<string, JsonObject> {
  const start = { ...groups.SessionStart };
  return { ...groups, SessionStart: { matcher, ...start }, [promptEvent]: start };
}
