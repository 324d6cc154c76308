import { asArray, asObject, asString } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { within } from '../decoder.ts';
import { countRequest, emit, freshKey, type Line, notify } from './state.ts';

export function startCompaction({ state, data }: Line): void {
  state.isManualCompaction = Boolean(data.sourceCommandId) || data.turn === null;
}

export function takeSummary(line: Line): void {
  const { state, data } = line;
  for (const seq of asArray(data.shadowedSeqs)) state.context.delete(seq);
  const key = emit(line, asString(data.compactionId) ?? freshKey(line, 'compaction'), {
    kind: 'compaction',
    text: textOf(data.summary),
    compaction: {
      trigger: state.isManualCompaction || data.sourceCommandId ? 'manual' : 'auto',
      // `shadowedTokenCount` estimates only what left, not the size of the context.
      tokensBefore: null,
      tokensAfter: null,
      summary: 'readable',
      kept: { eventKeys: [...state.context.values()].flat() },
    },
  });
  if (data.rawOutput) line.session.copy(key, within(line.ref, '/data/rawOutput', data.rawOutput));
  countRequest(line, key, data.model, 'side');
}

export function endCompaction(line: Line): void {
  const { compactionId, error } = line.data;
  if (!compactionId || line.session.get(`${compactionId}`)) return;
  notify(
    line,
    'Compaction failed',
    asString(error) ?? asString(asObject(error).message) ?? 'No summary was written.',
    true,
  );
}
