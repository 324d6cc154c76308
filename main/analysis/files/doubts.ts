import type { Doubt, DoubtList, LaterChanges } from '../../../shared/files.ts';
import { oneLine } from '../../../shared/text.ts';
import { redact } from '../redaction/redact.ts';
import { ANYWHERE, type Write } from './shell-writes.ts';
import type { Disturbance, Touch } from './touches.ts';
import { mayBeTarget, namesFile } from './write-targets.ts';

/** The greater, the more it tells of the file. */
const WEIGHTS = { possible: 0, named: 1, displaced: 2 };

type WeighedDoubt = Doubt & { readonly weight: number };

const REWIND: Disturbance = { cause: 'rewind', writes: [ANYWHERE] };
const VERBS = { change: 'changed', replace: 'replaced', move: 'moved', remove: 'removed' };

function weightOf(write: Write, cause: Disturbance['cause']): number {
  if (cause !== 'command' || !namesFile(write.target)) return WEIGHTS.possible;
  return write.effect === 'change' ? WEIGHTS.named : WEIGHTS.displaced;
}

function describe(path: string, write: Write, cause: Disturbance['cause']): string {
  if (cause === 'subagent') return 'A subagent may have changed it.';
  if (cause === 'rewind') return 'A rewind may have put an earlier version back.';
  const isFact = write.hasRun && write.effect !== 'change' && write.target === path;
  // Redacted before it is shortened, since half a secret can no longer be masked.
  return `A ${cause} ${isFact ? '' : 'may have '}${VERBS[write.effect]} it: ${oneLine(redact(write.by).text, 120)}`;
}

/** Why the file may have changed unseen since the touch before this one, and in this one. */
export function doubtsAt(touches: readonly Touch[], position: number, path: string): WeighedDoubt[] {
  const touch = touches[position];
  if (!touch) return [];
  const step = touch.steps.get(path);
  const isExplained = step !== undefined && step.outcome !== 'failed';
  const isRewound = touches[position - 1]?.abandoned && !touch.abandoned;
  const disturbances = [isRewound ? [REWIND] : [], isExplained ? [] : (touch.disturbance ?? [])].flat();
  return disturbances.flatMap(({ cause, writes }) => {
    const telling = writes
      .filter((write) => mayBeTarget(path, write))
      .map((write) => ({ write, weight: weightOf(write, cause) }))
      .sort((one, other) => one.weight - other.weight)
      .at(-1);
    return telling ? { seq: touch.seq, reason: describe(path, telling.write, cause), weight: telling.weight } : [];
  });
}

/** Equal reasons become one, at the earliest of their events. */
export function groupDoubts(doubts: readonly Doubt[], most: number): DoubtList {
  const seqsByReason = new Map<string, Set<number>>();
  for (const { seq, reason } of doubts) seqsByReason.set(reason, (seqsByReason.get(reason) ?? new Set()).add(seq));
  const groups = [...seqsByReason].map(([reason, seqs]) => ({
    seq: [...seqs].reduce((one, other) => Math.min(one, other)),
    reason,
    times: seqs.size,
  }));
  return { doubts: groups.slice(0, most), moreDoubts: Math.max(0, groups.length - most) };
}

/** What may have happened to a file after its last step, the most telling and then the latest first. */
export function changesAfter(
  touches: readonly Touch[],
  path: string,
  seq: number,
  most: number,
): LaterChanges | undefined {
  const last = touches.findLastIndex(({ steps }) => steps.has(path));
  if (touches[last]?.seq !== seq) return undefined;
  const doubts = touches
    .slice(last + 1)
    .flatMap((_, at) => doubtsAt(touches, last + 1 + at, path))
    .sort((one, other) => other.weight - one.weight || other.seq - one.seq);
  const [first] = doubts;
  return first && { ...groupDoubts(doubts, most), isNamed: first.weight > WEIGHTS.possible };
}
