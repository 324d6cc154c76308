import type { DurableItem } from '../../../shared/audit.ts';
import type { Digest } from '../../../shared/checkpoints.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { Judge } from '../../analysis/drops/judge.ts';
import { survivorsOf } from '../../analysis/drops/survivors.ts';
import { readStated } from '../contents/stated-text.ts';
import { isWork } from './activity.ts';

export interface DroppedRules {
  /** As the digest's entries give them. */
  readonly texts: ReadonlySet<string>;
  /** False where some were not judged, so that they only may have been lost. */
  readonly areKnown: boolean;
}

/** A hook has time for this many, the newest. */
const MOST_JUDGED = 80;

/** The rules of a digest that the compaction at the end of a history did not keep. */
export function droppedRules({ entries }: Digest, history: readonly HistoryEvent[]): DroppedRules {
  const rules = entries.filter(({ category }) => category === 'rule');
  const items = rules.slice(-MOST_JUDGED).map(({ text: id, gist }): DurableItem => {
    const { text } = readStated(id.replace(/^- /, ''));
    const place = { sessionId: '', seq: -1, at: null };
    return { id, kind: 'constraint', text, gist: gist ?? text, speaker: 'user', place };
  });
  const at = history.findLastIndex(({ kind }) => kind === 'compaction');
  const [event, after] = [history[at], history.slice(at + 1)];
  // A harness can run its hook before it has written the summary. One that work followed is an earlier one.
  const judged =
    event?.kind === 'compaction' && !after.some(isWork) && items.length > 0
      ? new Judge(event, survivorsOf(event, history.slice(0, at), after)).statements(items, history.slice(0, at))
      : [];
  const verdicts = new Map(judged.map(({ item, judgement }) => [item.id, judgement.verdict]));
  const missing = rules.map(({ text }) => text).filter((text) => verdicts.get(text) !== 'kept');
  return {
    texts: new Set(missing),
    areKnown: missing.every((text) => (verdicts.get(text) ?? 'unknown') !== 'unknown'),
  };
}
