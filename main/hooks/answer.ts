import type { HookEvent } from '../../shared/hooks.ts';
import type { JsonObject } from '../../shared/json.ts';
import type { Locations } from '../engine/context.ts';
import { familyOf, type Harness } from '../harnesses/harness.ts';
import type { HookReply } from '../harnesses/hooks.ts';
import { sessionIdOf } from '../index/session-id.ts';
import { isForgotten } from '../user/forgotten.ts';
import { noteWindow } from '../user/hooked-sessions.ts';
import { readHandoffSettings } from '../user/settings-file.ts';
import { openState } from '../user/state.ts';
import { preCompact, sessionEnd, stop } from './handing-off.ts';
import type { Scene } from './scene.ts';
import { readTranscript } from './transcript.ts';

/** Only other hooks and the user's clicks write there, for a moment each. */
const STATE_WAIT_MS = 1000;

const HANDLERS: Record<HookEvent, (scene: Scene) => Promise<HookReply | undefined>> = {
  'session-start': async (scene) => (await import('./session-start.ts')).sessionStart(scene),
  stop,
  'pre-compact': preCompact,
  'session-end': sessionEnd,
};

export interface Answer {
  readonly reply?: HookReply;
  /** The session that a detached process is to see to. */
  readonly followUp?: { readonly sessionId: string; readonly transcript?: string };
}

export async function answerHook(
  locations: Locations,
  harness: Harness,
  event: HookEvent,
  input: JsonObject,
  now: number,
): Promise<Answer> {
  const dialect = await harness.hooks?.();
  if (!dialect) throw new Error(`${harness.name} has no hooks.`);
  const call = dialect.read(event, input, { home: locations.home, env: locations.storeEnv });
  if (!call) return {};
  const settings = readHandoffSettings(locations.dataDir);
  const transcript = call.transcript ? await readTranscript(harness, call.transcript) : undefined;
  const sessionId = sessionIdOf(familyOf(harness), transcript?.sessionKey || call.sessionKey);
  const state = openState(locations.dataDir);
  try {
    state.pragma(`busy_timeout = ${STATE_WAIT_MS}`);
    if (isForgotten(state, sessionId)) return {};
    if (call.contextWindow) noteWindow(state, sessionId, call.contextWindow);
    let needsMore = false;
    const followUp = (): void => {
      needsMore = true;
    };
    const scene = { locations, settings, state, harness, dialect, call, sessionId, transcript, now, followUp };
    const reply = await HANDLERS[event](scene);
    return { reply, followUp: needsMore ? { sessionId, transcript: call.transcript } : undefined };
  } finally {
    state.close();
  }
}
