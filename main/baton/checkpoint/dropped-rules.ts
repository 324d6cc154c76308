import { Judge } from '../../analysis/drops/judge.ts';
import { survivorsOf } from '../../analysis/drops/survivors.ts';
import { flat, safe } from '../markdown.ts';
import type { Reading } from '../reading.ts';
import { isWork } from './activity.ts';

export interface DroppedRules {
  /** As the digest's entries give them. */
  readonly texts: readonly string[];
  /** False where the summary could not be read, so that they only may have been lost. */
  readonly areKnown: boolean;
}

/** The rules that the compaction at the end of a history did not keep. */
export function droppedRules({ history, items }: Reading): DroppedRules {
  const rules = items.filter(({ kind }) => kind === 'constraint');
  const at = history.findLastIndex(({ kind }) => kind === 'compaction');
  const [event, after] = [history[at], history.slice(at + 1)];
  // A harness can run its hook before it has written the summary. One that work followed is an earlier one.
  const judged =
    event?.kind === 'compaction' && !after.some(isWork)
      ? new Judge(event, survivorsOf(event, history.slice(0, at), after)).statements(rules)
      : rules.map((item) => ({ item, judgement: { verdict: 'unknown' } }));
  const missing = judged.filter(({ judgement }) => judgement.verdict !== 'kept');
  return {
    texts: missing.map(({ item }) => safe(`- ${flat(item.text)}`)),
    areKnown: missing.every(({ judgement }) => judgement.verdict !== 'unknown'),
  };
}
