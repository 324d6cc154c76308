import { NotFoundError } from '../../../shared/errors.ts';
import type { Doubt, FileMoment, FileVersion, Reconstruction } from '../../../shared/files.ts';
import { type Passage, type Sighting, type Trail, trailsFrom } from './evidence.ts';
import { type Direction, replay } from './replay.ts';
import type { FileHistory } from './touches.ts';

type Walked = { readonly content: string | null } | { readonly stop: Doubt; readonly isMisfit: boolean };

const STOPS = {
  misfit: 'An edit does not fit the content that the transcript gives, so something else changed it.',
  unclear: 'An edit was stored without enough to tell exactly what it did.',
};

function walk(start: string | null, passages: readonly Passage[], direction: Direction): Walked {
  let content = start;
  for (const passage of passages) {
    if (passage.type !== 'edit') continue;
    const result = replay(content ?? '', passage.edit, direction);
    if ('failure' in result) {
      return { stop: { seq: passage.seq, reason: STOPS[result.failure] }, isMisfit: result.failure === 'misfit' };
    }
    content = result.content;
  }
  return { content };
}

function doubtsIn({ passages }: Trail): Doubt[] {
  return passages.flatMap((passage) => (passage.type === 'doubt' ? { seq: passage.seq, reason: passage.reason } : []));
}

/** Listings lose the last line break. */
function agrees(content: string | null, sighting: Sighting): boolean {
  const trimmed = (text: string | null): string | undefined => text?.replace(/\r?\n$/, '');
  return trimmed(content) === trimmed(sighting.content);
}

/** Carries a version on past its moment, to see whether the rest of the transcript bears it out. */
function check(content: string | null, onward: Trail, direction: Direction): 'confirmed' | 'open' | Doubt {
  const walked = walk(content, onward.passages, direction);
  if ('stop' in walked) return walked.isMisfit ? walked.stop : 'open';
  if (onward.end?.type !== 'sighting') return 'open';
  const reason = 'Another record of the file differs from what the edits give, so something else changed it.';
  return agrees(walked.content, onward.end) ? 'confirmed' : { seq: onward.end.seq, reason };
}

function rebuild(from: Trail, onward: Trail, direction: Direction, seq: number): FileVersion {
  const { end } = from;
  if (end?.type !== 'sighting') return { state: 'unknown', doubts: end ? [{ seq: end.seq, reason: end.reason }] : [] };
  const walked = walk(end.content, from.passages.toReversed(), direction);
  if ('stop' in walked) return { state: 'unknown', doubts: [walked.stop, ...doubtsIn(from)] };
  const [own, beyond] = [doubtsIn(from), doubtsIn(onward)];
  const isOwnRecord = end.seq === seq && own.length === 0;
  const verdict = isOwnRecord ? 'open' : check(walked.content, onward, direction);
  // Two disturbances could have undone each other. One cannot, and one beyond the moment explains a difference.
  const isCleared = verdict === 'confirmed' && own.length + beyond.length === 1;
  const contradiction = typeof verdict === 'object' && beyond.length === 0 ? [verdict] : [];
  const doubts = isCleared ? [] : [...own, ...contradiction];
  const replayed = from.passages.length - own.length;
  return {
    state: doubts.length > 0 ? 'uncertain' : isOwnRecord && replayed === 0 && !end.parts ? 'recorded' : 'rebuilt',
    content: walked.content,
    basis: end.seq,
    ...(end.parts && { parts: end.parts }),
    replayed,
    openEnded: end.isListing === true && /[^\n]$/.test(walked.content?.slice(-1) ?? ''),
    doubts,
  };
}

/** Lower is better. */
function rank({ state, doubts, openEnded }: Reconstruction): number {
  return (state === 'recorded' ? 0 : 2) + doubts.length * 2 + Number(openEnded);
}

/** The file as it stood just before or after a call, from the nearest whole record on either side. */
export function versionAt(history: FileHistory, moment: FileMoment): FileVersion {
  const position = history.touches.findIndex(({ seq, steps }) => seq === moment.seq && steps.has(moment.path));
  if (position < 0) throw new NotFoundError(`Event ${moment.seq} neither reads nor changes ${moment.path}.`);
  const { past, future } = trailsFrom(history, position, moment);
  const both = [rebuild(past, future, 'forwards', moment.seq), rebuild(future, past, 'backwards', moment.seq)];
  const found = both.filter((version) => version.state !== 'unknown');
  // Where nothing explains it, a contradiction that shows from one side counts against the other too.
  const isUndisturbed = doubtsIn(past).length + doubtsIn(future).length === 0;
  const isDisputed = isUndisturbed && found.some(({ state }) => state === 'uncertain');
  const [best] = found
    .filter(({ state, basis }) => !isDisputed || state === 'uncertain' || basis === moment.seq)
    .sort((one, other) => rank(one) - rank(other));
  return best ?? { state: 'unknown', doubts: both.flatMap(({ doubts }) => doubts) };
}
