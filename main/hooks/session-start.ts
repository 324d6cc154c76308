import { isOwnBrief } from '../../shared/baton-mark.ts';
import { createHider } from '../analysis/redaction/known-secrets.ts';
import { activityOf, isWork } from '../baton/checkpoint/activity.ts';
import { handoffBrief, type Offer, offerLine, ownBrief } from '../baton/checkpoint/brief.ts';
import type { HookReply } from '../harnesses/hooks.ts';
import { harnessNamed } from '../harnesses/registry.ts';
import { savedDigest, savedSecrets } from '../index/checkpoint-rows.ts';
import { peekAtIndex } from '../index/database.ts';
import { createProjectFinder, worktreeOf } from '../index/projects.ts';
import { listWork } from '../index/query/work.ts';
import {
  findHandoff,
  type Handoff,
  hasGoneOn,
  oldestHandoffTime,
  takeHandoff,
  untakenHandoffs,
  withdrawHandoff,
} from '../user/handoffs.ts';
import { doOnce, noteRebriefing } from '../user/hooked-sessions.ts';
import { ownHider, savedHider } from './known-secrets.ts';
import { ownDigest } from './own-checkpoint.ts';
import { planOffer, withPlans } from './plan.ts';
import type { Scene } from './scene.ts';
import { isLong, readTranscript, sizeOf, TAIL_BYTES } from './transcript.ts';

const MOST_OFFERS = 3;

export async function sessionStart(scene: Scene): Promise<HookReply | undefined> {
  const brief = await briefFor(scene);
  return brief ? scene.dialect.brief(brief, scene.call) : undefined;
}

async function briefFor(scene: Scene): Promise<string | undefined> {
  const { call, sessionId, state, now } = scene;
  const isAtWork = hasWorked(scene);
  if (call.start === 'resumed' || (call.start === 'unknown' && isAtWork)) {
    // It has its context, and is at work again.
    withdrawHandoff(state, sessionId);
    return call.start === 'unknown' ? overdueBrief(scene) : undefined;
  }
  if (call.start === 'later-prompt' || (call.start === 'prompt' && isAtWork)) return overdueBrief(scene);
  if (call.start === 'compacted') noteRebriefing(state, sessionId, now, now);
  if (call.start === 'compacted' || isAtWork) {
    const brief = await briefOnItself(scene, call.start === 'compacted');
    if (brief) takeHandoff(state, sessionId, sessionId, now);
    return brief;
  }
  // A harness can run a hook twice for one start, which must not use up two handoffs.
  return doOnce(state, sessionId, 'briefed') ? briefOnOthers(scene) : undefined;
}

/** No new session has a long transcript, whether or not its ends can be read. */
function hasWorked({ call, transcript }: Scene): boolean {
  return isLong(sizeOf(call.transcript) ?? 0) || transcript?.tail.some(isWork) === true;
}

/** For a compaction that no hook followed. The session's handoff stays, since that can be of a later time. */
async function overdueBrief(scene: Scene): Promise<string | undefined> {
  const { sessionId, state, transcript, now } = scene;
  const latest = transcript?.tail.findLast((event) => event.kind === 'compaction' || isOwnBrief(event));
  const isDue = latest?.kind === 'compaction' && latest.at !== null && noteRebriefing(state, sessionId, latest.at, now);
  return isDue ? briefOnItself(scene, true) : undefined;
}

async function briefOnItself(scene: Scene, wasCompacted: boolean): Promise<string | undefined> {
  const { dialect, sessionId, state } = scene;
  const hide = ownHider(scene);
  const digest = await ownDigest(scene, hide);
  if (digest.entries.length === 0) return undefined;
  const tail = (scene.transcript?.tail ?? []).map((event) => ({ ...event, sessionId }));
  const dropped = wasCompacted
    ? (await import('../baton/checkpoint/dropped-rules.ts')).droppedRules(digest, tail)
    : { texts: new Set<string>(), areKnown: true };
  const handoff = findHandoff(state, sessionId);
  return ownBrief(
    withPlans(scene, sessionId, digest, hide),
    handoff?.takenBy === null ? handoff.note : null,
    dropped,
    dialect.briefLimit,
  );
}

async function briefOnOthers(scene: Scene): Promise<string> {
  const { call, dialect, locations, sessionId, settings, state, now } = scene;
  const since = oldestHandoffTime(settings, now);
  const handoffs = untakenHandoffs(state, worktreeOf(call.cwd, locations.home), since).filter(
    (handoff) => handoff.sessionId !== sessionId && handoff.digest.entries.length > 0,
  );
  const offers = new Map<string, Offer>([...handoffs, ...openWork(scene, since)].map((one) => [one.sessionId, one]));
  offers.delete(sessionId);
  const offered = (): string => (offers.size > 0 ? offerLine([...offers.values()].slice(0, MOST_OFFERS)) : '');
  for (const handoff of handoffs) {
    if (await isLive(scene, handoff)) continue;
    offers.delete(handoff.sessionId);
    const others = offered() && `\n${offered()}`;
    // Written before it is taken, so that a fault cannot use a handoff up.
    const digest = withPlans(scene, handoff.sessionId, handoff.digest, savedHider(scene, handoff.sessionId));
    const brief = handoffBrief({ ...handoff, digest }, dialect.briefLimit - others.length) + others;
    if (takeHandoff(state, handoff.sessionId, sessionId, now)) return brief;
  }
  return [offered(), planOffer(scene)].filter(Boolean).join('\n');
}

function openWork({ locations, call }: Scene, since: number): Offer[] {
  const project = createProjectFinder(locations.home)(call.cwd);
  const filter = { status: 'open', project, since, limit: MOST_OFFERS + 2 } as const;
  const offers = peekAtIndex(locations.dataDir, (index) =>
    listWork(index, filter).map(({ id, title }) => {
      const hide = createHider(savedSecrets(index, id)?.known ?? new Map());
      return { sessionId: id, title: hide(title) };
    }),
  );
  return offers ?? [];
}

/** Whether the session that saved a handoff has gone on with the work itself. */
async function isLive({ locations }: Scene, handoff: Handoff): Promise<boolean> {
  const size = sizeOf(handoff.transcript);
  if (handoff.transcript === null || size === undefined) {
    const digest = peekAtIndex(locations.dataDir, (index) => savedDigest(index, handoff.sessionId));
    return digest !== undefined && hasGoneOn(handoff, digest.checkpoint);
  }
  if (size === handoff.transcriptBytes) return false;
  if (size - (handoff.transcriptBytes ?? 0) > TAIL_BYTES) return true;
  const activity = activityOf((await readTranscript(harnessNamed(handoff.harness), handoff.transcript))?.tail ?? []);
  return activity.activeAt === null || hasGoneOn(handoff, activity);
}
