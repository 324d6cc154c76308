import { asMarks } from '../../shared/audit-views.ts';
import type { Digest, HandoffCause } from '../../shared/checkpoints.ts';
import type { HistoryEvent } from '../../shared/events.ts';
import type { Hider } from '../analysis/redaction/known-secrets.ts';
import { activityOf, isWork, withoutHandoffTalk } from '../baton/checkpoint/activity.ts';
import { isRewound, withoutRewound } from '../baton/checkpoint/rewound.ts';
import { excerpt, line } from '../baton/markdown.ts';
import { savedDigest } from '../index/checkpoint-rows.ts';
import { peekAtIndex } from '../index/database.ts';
import { worktreeOf } from '../index/projects.ts';
import { findHandoff, saveHandoff } from '../user/handoffs.ts';
import { readMarks } from '../user/marks.ts';
import { ownHider } from './known-secrets.ts';
import type { Scene } from './scene.ts';

/** Of the user's and the agent's words, which are what takes time to read. The follow-up reads the rest. */
const MOST_CHARACTERS = { prompt: 6000, reply: 30_000 };

/** The session's digest: the latest that is saved, and what the transcript's tail adds to that. */
export async function ownDigest(scene: Scene, hide: Hider): Promise<Digest> {
  const { sessionId, transcript, call } = scene;
  const [tail, cwd] = [transcript?.tail ?? [], transcript?.facts.cwd ?? call.cwd];
  const all = [...(transcript?.head ?? []), ...tail].map((event) => ({ ...event, sessionId }));
  const stored = latestSaved(scene);
  // Only the tail's marks count: across the unread middle, a decoder can take the wrong turn for the undone one.
  const wasRewound = stored !== undefined && isRewound(stored, tail);
  const saved = wasRewound ? withoutRewound(stored, tail, cwd) : stored;
  const savedUntil = saved?.checkpoint.activeAt ?? Number.NEGATIVE_INFINITY;
  const isUnsaved = (event: HistoryEvent): boolean => event.at === null || event.at > savedUntil;
  // Reading the rest of the tail again brings back what it said and the undone turns ended.
  const news = wasRewound
    ? withoutHandoffTalk(all.slice(all.length - tail.length)).filter(({ abandoned }) => !abandoned)
    : withoutHandoffTalk(all).filter(isUnsaved);
  if (saved && !news.some((event) => event.kind === 'prompt' || isWork(event))) return saved;

  const isWhole = transcript?.isWhole === true && !transcript.facts.base && fitsInTime(all);
  const earlier = isWhole ? undefined : saved;
  const unread = earlier ? news : all;
  const events = latest(unread);
  const opening = earlier ? undefined : all.find(({ kind }) => kind === 'prompt');
  const reachesTail = (tail[0]?.at ?? Number.POSITIVE_INFINITY) <= savedUntil;
  const { digestOf } = await import('../baton/checkpoint/digest.ts');
  return digestOf({
    sessionId,
    cwd,
    marks: asMarks(readMarks(scene.state, [sessionId])),
    events: (opening && !events.includes(opening) ? [opening, ...events] : events).map(shortened),
    earlier,
    hide,
    isPartial: !isWhole && (!earlier || earlier.isPartial || !reachesTail || !fitsInTime(unread)),
  });
}

/** The last event that there is no time to read, or -1. */
function lastTooMany(events: readonly HistoryEvent[]): number {
  const room = { ...MOST_CHARACTERS };
  return events.findLastIndex(({ kind, text }) => {
    if (kind !== 'prompt' && kind !== 'reply') return false;
    room[kind] -= text.length;
    return room[kind] < 0;
  });
}

function fitsInTime(events: readonly HistoryEvent[]): boolean {
  return lastTooMany(events) < 0;
}

/** The last prompt is the goal, so it stays whatever its size. */
function latest(events: readonly HistoryEvent[]): HistoryEvent[] {
  const [cut, lastPrompt] = [lastTooMany(events), events.findLastIndex(({ kind }) => kind === 'prompt')];
  return events.filter((_event, at) => at > cut || at === lastPrompt);
}

function shortened(event: HistoryEvent): HistoryEvent {
  const isLong = event.kind === 'prompt' && event.text.length > MOST_CHARACTERS.prompt;
  return isLong ? { ...event, text: excerpt(event.text, MOST_CHARACTERS.prompt / 2) } : event;
}

function latestSaved({ locations, state, sessionId }: Scene): Digest | undefined {
  const indexed = peekAtIndex(locations.dataDir, (index) => savedDigest(index, sessionId));
  const time = ({ checkpoint }: Digest): number => checkpoint.activeAt ?? 0;
  return [findHandoff(state, sessionId)?.digest, indexed]
    .flatMap((digest) => (digest?.entries.length ? digest : []))
    .sort((one, other) => Number(one.isPartial) - Number(other.isPartial) || time(other) - time(one))[0];
}

export async function saveOwnHandoff(scene: Scene, cause: HandoffCause): Promise<boolean> {
  const { sessionId, transcript, call, now, locations } = scene;
  const hide = ownHider(scene);
  const digest = await ownDigest(scene, hide);
  return saveHandoff(scene.state, {
    sessionId,
    harness: transcript?.facts.harness ?? scene.harness.id,
    title: line(hide(transcript?.facts.title ?? digest.checkpoint.goal ?? 'Untitled session'), 100),
    worktree: worktreeOf(call.cwd, locations.home, transcript?.facts.cwd),
    cause,
    savedAt: now,
    asOf: activityOf(transcript?.tail ?? []).activeAt ?? now,
    transcript: transcript?.path ?? null,
    transcriptBytes: transcript?.bytes ?? null,
    note: null,
    digest,
  });
}
