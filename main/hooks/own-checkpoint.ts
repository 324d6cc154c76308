import { asMarks } from '../../shared/audit-views.ts';
import type { Digest, HandoffCause } from '../../shared/checkpoints.ts';
import { type DigestSource, digestOf } from '../baton/checkpoint/digest.ts';
import { line } from '../baton/markdown.ts';
import { savedDigest } from '../index/checkpoint-rows.ts';
import { peekAtIndex } from '../index/database.ts';
import { worktreeOf } from '../index/projects.ts';
import { findHandoff, saveHandoff } from '../user/handoffs.ts';
import { readMarks } from '../user/marks.ts';
import type { Scene } from './scene.ts';

/** The session as its transcript's tail tells it, after the latest that is saved of what came before. */
export function ownSource(scene: Scene): DigestSource {
  const { sessionId, transcript, call } = scene;
  const isWhole = transcript?.isWhole === true && !transcript.facts.base;
  const earlier = isWhole ? undefined : latestSaved(scene);
  const tail = transcript?.tail ?? [];
  const reachesTail = !tail[0]?.at || (earlier?.checkpoint.activeAt ?? 0) >= tail[0].at;
  return {
    sessionId,
    cwd: transcript?.facts.cwd ?? call.cwd,
    marks: asMarks(readMarks(scene.state, [sessionId])),
    events: [...(earlier ? [] : (transcript?.head ?? [])), ...tail].map((event) => ({ ...event, sessionId })),
    earlier,
    isPartial: !isWhole && (!earlier || earlier.isPartial || !reachesTail),
  };
}

function latestSaved({ locations, state, sessionId }: Scene): Digest | undefined {
  const indexed = peekAtIndex(locations.dataDir, (index) => savedDigest(index, sessionId));
  const time = ({ checkpoint }: Digest): number => checkpoint.activeAt ?? 0;
  return [findHandoff(state, sessionId)?.digest, indexed]
    .flatMap((digest) => (digest?.entries.length ? digest : []))
    .sort((one, other) => Number(one.isPartial) - Number(other.isPartial) || time(other) - time(one))[0];
}

export function saveOwnHandoff(scene: Scene, cause: HandoffCause): boolean {
  const { sessionId, transcript, call, now, locations } = scene;
  const digest = digestOf(ownSource(scene));
  return saveHandoff(scene.state, {
    sessionId,
    harness: transcript?.facts.harness ?? scene.harness.id,
    title: line(transcript?.facts.title ?? digest.checkpoint.goal ?? 'Untitled session', 100),
    worktree: worktreeOf(call.cwd, locations.home, transcript?.facts.cwd),
    cause,
    savedAt: now,
    asOf: (transcript && digest.checkpoint.activeAt) ?? now,
    transcript: transcript?.path ?? null,
    transcriptBytes: transcript?.bytes ?? null,
    note: null,
    digest,
  });
}
