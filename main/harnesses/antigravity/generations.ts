/** `gen_metadata` has a row for each main model call. It names the model, and repeats what was sent. */
import { asArray, asCount, asObject, asObjects, asString } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { tagText } from '../common/tags.ts';
import { type Output, within } from '../decoder.ts';

export interface Generation {
  readonly model: string | undefined;
  readonly contextTokens: number | undefined;
}

export interface Generations {
  readonly byStep: ReadonlyMap<number, Generation>;
  readonly messages: readonly { readonly step: number; readonly ref: RecordRef }[];
  /** The user's rules in the system prompt. */
  readonly rules?: { readonly text: string; readonly ref: RecordRef };
}

export function readGenerations(rows: readonly SourceRecord[], out: Output): Generations {
  const byStep = new Map<number, Generation>();
  const messages: { step: number; ref: RecordRef }[] = [];
  let rules: Generations['rules'];
  for (const { value, ref } of rows) {
    const data = asObject(asObject(value).data);
    if (typeof data.undecodable === 'string') out.problem(data.undecodable, ref);
    const request = asObject(data.request);
    const piece = (field: string): RecordRef => within(ref, `/data/request/${field}`, request[field]);
    const contextTokens = asCount(asObject(asObject(request.start).context).tokens);
    const generation = { model: asString(request.model ?? request.modelLabel), contextTokens };
    for (const step of asArray(data.steps)) if (typeof step === 'number') byStep.set(step, generation);
    for (const field of ['systemPrompt', 'tools', 'promptSections']) if (request[field]) out.instructions(piece(field));
    for (const [position, message] of asObjects(request.messages).entries()) {
      const place = within(ref, `/data/request/messages/${position}`, message);
      // A zero is left out, so only the first message can be step 0.
      const step = asCount(message.step) ?? (position === 0 ? 0 : undefined);
      if (step === undefined) out.repetition(place);
      else messages.push({ step, ref: place });
    }
    const text = tagText(asString(request.systemPrompt) ?? '', 'user_rules')?.trim();
    if (text) rules = { text, ref: piece('systemPrompt') };
  }
  return { byStep, messages, rules };
}
