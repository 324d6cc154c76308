/** Turns are the conversation as the person saw it, with times, exit codes and diffs. */
import { asNumber, asObject, asObjects, asString, asStrings, asTime, type JsonObject } from '../../../shared/json.ts';
import { unnamedFields } from '../../stores/protobuf.ts';
import type { Output } from '../decoder.ts';
import { type Blob, type Blobs, imageOf } from './blobs.ts';
import { stepCall } from './step-calls.ts';
import { type Entry, entryOf } from './timeline.ts';
import { TodoList } from './tools.ts';

export function turnEntries(root: JsonObject, blobs: Blobs, out: Output): Entry[] {
  const todos = new TodoList();
  return asStrings(root.turns).flatMap((id) => {
    const turn = blobs.get(id);
    if (!turn) return [];
    if (turn.value.shell) return commandEntry(asObject(turn.value.shell), blobs);
    if (!turn.value.agent) out.unknown(`turn ${unnamedFields(turn.value)}`, turn.ref);
    const { prompt, steps } = asObject(turn.value.agent);
    const found = asStrings(steps).flatMap((step) => blobs.get(step) ?? []);
    return [...promptEntry(blobs.get(prompt), blobs), ...found.flatMap((step) => stepEntry(step, blobs, todos, out))];
  });
}

function promptEntry(message: Blob | undefined, blobs: Blobs): Entry[] {
  if (!message) return [];
  const { value, ref } = message;
  const long = value.text ? undefined : blobs.text(value.textBlob);
  const images = asObjects(asObject(value.attachments).images).flatMap((image) => {
    const stored = image.base64 ? { value: image, ref } : blobs.get(image.blob);
    return stored ? imageOf(stored.value.base64, image.mediaType, stored.ref) : [];
  });
  const said = { text: long?.text ?? asString(value.text) ?? '', at: asTime(value.sentAt), images };
  const entry = entryOf(
    value.simulated ? { kind: 'context', label: 'Sent by Cursor', ...said } : { kind: 'prompt', ...said },
    ref,
  );
  if (long) entry.details.push(long.ref);
  return [entry];
}

function commandEntry(turn: JsonObject, blobs: Blobs): Entry[] {
  const [command, output] = [blobs.get(turn.command), blobs.get(turn.output)];
  if (!command) return [];
  const lines = asStrings([`$ ${asString(command.value.text) ?? ''}`, output?.value.stdout, output?.value.stderr]);
  const isError = Boolean(asNumber(output?.value.exitCode));
  const entry = entryOf(
    { kind: 'notice', label: 'Shell command', text: lines.join('\n'), at: null, isError },
    command.ref,
  );
  if (output) entry.details.push(output.ref);
  return [entry];
}

function stepEntry(listed: Blob, blobs: Blobs, todos: TodoList, out: Output): Entry[] {
  const original = blobs.get(asObject(asObject(listed.value.call).cutShort).step);
  const step = original ?? listed;
  if (step.value.call) {
    const entry = stepCall(step, blobs, todos, out);
    entry.callId ??= asString(asObject(listed.value.call).callId);
    if (original) entry.copies.push(listed.ref);
    return [entry];
  }
  const { reply, thinking } = step.value;
  if (!reply && !thinking && unnamedFields(step.value).length > 0)
    out.unknown(`step ${unnamedFields(step.value)}`, step.ref);
  const body = asObject(reply ?? thinking);
  const text = asString(body.text) ?? '';
  return text.trim() === ''
    ? []
    : [entryOf({ kind: reply ? 'reply' : 'reasoning', text, at: asTime(body.startedAt) }, step.ref)];
}
