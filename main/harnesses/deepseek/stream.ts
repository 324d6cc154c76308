/** A response is logged piece by piece as it streams, before it is logged whole. */
import { asObject, asObjects, asString, asStrings, type JsonObject } from '../../../shared/json.ts';
import { type Line, notify, type State } from './state.ts';

/** The words of a reply in a single chunk or a packed row of them. */
function wordsIn(type: unknown, holder: JsonObject): string {
  if (type === 'text-chunks') return asStrings(holder.texts).join('');
  const chunk = asObject(holder.chunk);
  return chunk.type === 'text-delta' ? (asString(chunk.text) ?? '') : '';
}

export function takeChunk(line: Line): void {
  const { state, data, ref } = line;
  const chunk = asObject(data.chunk);
  const index = chunk.index ?? data.index;
  if (index === undefined) return;
  // A block that starts again belongs to a second attempt.
  if (chunk.type === 'block-start' && state.streamed.has(index)) showUnfinished(state);
  const block = state.streamed.get(index) ?? { text: '' };
  state.streamed.set(index, block);
  state.firstChunk ??= line;
  block.text += wordsIn(line.value.type, data);
  if (chunk.type === 'block-end') block.whole = ref;
  if (chunk.type !== 'block-start') line.out.repetition(ref);
}

function showPartial(line: Line | undefined, text: string): void {
  if (line && text.trim()) notify(line, 'Unfinished response', text);
}

/** Where no message followed, the pieces are all that is left of what the person saw. */
export function showUnfinished(state: State): void {
  showPartial(state.firstChunk, [...state.streamed.values()].flatMap(({ text }) => text || []).join('\n'));
  state.streamed.clear();
  state.firstChunk = undefined;
}

export function takeFailedAttempt(line: Line): void {
  showPartial(
    line,
    asObjects(line.data.stream)
      .map((row) => wordsIn(row.type, row))
      .join(''),
  );
}
