import type { HandoffCause } from '../../shared/checkpoints.ts';
import { formatCount } from '../../shared/format.ts';
import { handoffThreshold } from '../../shared/handoff-at.ts';
import { HANDOFF_TOOL } from '../../shared/hooks.ts';
import type { JsonObject } from '../../shared/json.ts';
import { HANDOFF_REQUEST } from '../baton/checkpoint/activity.ts';
import { findHandoff } from '../user/handoffs.ts';
import { doOnce, statedWindow } from '../user/hooked-sessions.ts';
import type { Scene } from './scene.ts';

/** From here on a session needs its compaction. */
const NEARLY_FULL = 0.9;

function fullness({ state, sessionId, transcript, dialect }: Scene): { tokens: number; window: number | null } | null {
  if (!transcript?.context) return null;
  const { tokens, model } = transcript.context;
  const stated = statedWindow(state, sessionId) ?? transcript.facts.contextWindow;
  return { tokens, window: stated ?? dialect.leastWindow?.(model ?? '', tokens) ?? null };
}

/** Most stops save nothing, and need not load the analysis. */
async function save(scene: Scene, cause: HandoffCause): Promise<boolean> {
  scene.followUp();
  return (await import('./own-checkpoint.ts')).saveOwnHandoff(scene, cause);
}

export async function stop(scene: Scene): Promise<JsonObject | undefined> {
  const { call, dialect, sessionId, settings, state } = scene;
  const context = fullness(scene);
  const threshold = context && handoffThreshold(settings.handoffAt, context.window);
  if (call.isForced || !context || threshold === null || context.tokens < threshold) return undefined;
  if (!doOnce(state, sessionId, 'asked') || !(await save(scene, 'stop'))) return undefined;
  const news = `This session's context holds ${formatCount(context.tokens)} tokens, past the handoff point of ${formatCount(threshold)}. A handoff has been saved from the transcript.`;
  const advice = `type ${dialect.freshStart}: the next session in this folder starts with the handoff`;
  return dialect.handOff?.({
    toUser: `Carryover: ${news} To go on with a fresh context, ${advice}.`,
    toModel: [
      `${HANDOFF_REQUEST} ${news}`,
      `If you have Carryover's MCP tool ${HANDOFF_TOOL}, call it once with session "${sessionId}" and a note of the exact next step and of what only you know.`,
      `Then tell the user to ${advice}. Start no other work.`,
    ].join(' '),
  });
}

export async function preCompact(scene: Scene): Promise<JsonObject | undefined> {
  const { call, dialect, settings, transcript } = scene;
  const isSaved = await save(scene, 'pre-compact');
  const context = fullness(scene);
  if (!isSaved || !call.isAutomatic || settings.handoffAt === 'off' || !context?.window) return undefined;
  // After a refused request the counts are out of date, and the session may be unable to go on as it is.
  const last = transcript?.tail.at(-1);
  if (context.tokens >= context.window * NEARLY_FULL || (last?.kind === 'notice' && last.isError)) return undefined;
  const share = Math.floor((100 * context.tokens) / context.window);
  return dialect.skipCompaction?.(
    `Carryover saved a handoff and skipped this automatic compaction at ${share}% of the context window. Type ${dialect.freshStart} to go on from the handoff, or /compact to compact now.`,
  );
}

/** A handoff that its session had overtaken can be handed on now, with what has happened since. */
export async function sessionEnd(scene: Scene): Promise<undefined> {
  scene.followUp();
  const handoff = findHandoff(scene.state, scene.sessionId);
  if (handoff?.takenBy === null && handoff.transcriptBytes !== scene.transcript?.bytes)
    await save(scene, handoff.cause);
  return undefined;
}
