import { asArray, asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import { blocksOf, textOf } from '../common/content-blocks.ts';
import { within } from '../decoder.ts';
import { addCall } from './calls.ts';
import { countRequest, emit, freshKey, type Line, type State } from './state.ts';
import { imagesIn } from './tools.ts';

export function takeInbox(line: Line): void {
  for (const [position, message] of asObjects(line.data.inserted).entries()) {
    const refs = line.state.queued.get(message.id)?.refs ?? [];
    refs.push(within(line.ref, `/data/inserted/${position}`, message));
    line.state.queued.set(message.id, { line, message, refs });
  }
}

/** What a person typed and the model never got is stored nowhere else. */
export function showQueued(state: State): void {
  for (const [id, { line, message, refs }] of state.queued) {
    if (asObject(message.source).kind !== 'user') continue;
    emit(line, `queued:${id}`, { kind: 'notice', label: 'Queued, not sent', text: textOf(message.content) }, refs[0]);
  }
}

export function takeUserMessage(line: Line): void {
  const { state, session, data } = line;
  const source = asObject(data.source);
  if (source.compactionId && session.copy(`${source.compactionId}`, line.ref)) return;
  const key = asString(data.id) ?? freshKey(line, 'message');
  const said = { text: textOf(data.content), images: imagesIn(data.content) };
  if (source.kind === 'user') {
    if (state.prompts.size === 0) session.describe({ lineage: key });
    state.prompts.set(line.value.seq, emit(line, key, { kind: 'prompt', ...said }));
  } else emit(line, key, { kind: 'context', ...said, ...originOf(source) });
  state.context.set(line.value.seq, [key]);
  for (const ref of state.queued.get(data.id)?.refs ?? []) session.copy(key, ref);
  state.queued.delete(data.id);
}

function originOf(source: JsonObject): { label: string; anchor?: true } {
  const name = (asString(source.plugin) ?? asString(source.kind) ?? 'context').replace('@deepseek-ai/dsh-', '');
  if (name !== 'agent-instructions') return { label: name === 'system-prompt' ? 'runtime-context' : name };
  const paths = asObjects(source.changes).flatMap(({ path }) => asString(path) ?? []);
  return { label: paths.join(', ') || 'AGENTS.md', anchor: true };
}

export function takeTitleRequest({ state, session, out, data, ref }: Line): void {
  out.instructions(ref);
  for (const seq of asArray(data.messageSeqs)) {
    session.copy(state.prompts.get(seq) ?? '', within(ref, '/data/messages', data.messages));
  }
}

export function takeResponse(line: Line): void {
  const { state, session, data, ref } = line;
  const message = asObject(data.message);
  const id = asString(message.id) ?? `response@${line.at}`;
  const model = asString(asObject(message.source).model);
  const wholes = new Map([...state.streamed].map(([index, { whole }]) => [index, whole]));
  if (data.stream) line.out.repetition(within(ref, '/data/stream', data.stream));
  for (const [position, { chunk }] of asObjects(data.stream).entries()) {
    const { type, index } = asObject(chunk);
    if (type === 'block-end') wholes.set(index, within(ref, `/data/stream/${position}/chunk`, chunk));
  }
  state.streamed.clear();
  state.firstChunk = undefined;
  const keys = blocksOf(message.content).flatMap((block, index) => {
    const key = `${id}/${index}`;
    const text = asString(block.text);
    if (block.type === 'tool-call') addCall(line, key, block.id, block);
    else if (block.type !== 'text' && block.type !== 'reasoning') line.out.unknown(`block/${block.type}`, ref);
    else if (text?.trim()) emit(line, key, { kind: block.type === 'text' ? 'reply' : 'reasoning', text, model });
    const whole = wholes.get(index);
    if (whole) session.copy(key, whole);
    return session.get(key) ? [key] : [];
  });
  state.context.set(line.value.seq, keys);
  countRequest(line, id, model);
}
