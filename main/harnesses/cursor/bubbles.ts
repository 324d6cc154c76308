import { asCount, asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import { imageOf } from '../cursor-cli/blobs.ts';
import { compactionEntry, type Entry, entryOf } from '../cursor-cli/timeline.ts';
import { firstText, TodoList } from '../cursor-cli/tools.ts';
import { modelName } from '../cursor-cli/user-text.ts';
import { type EventDraft, type Output, within } from '../decoder.ts';
import { type Bubble, type Chat, nested, timeOf } from './chat.ts';
import { prefixesOf } from './keys.ts';
import { toolEntry } from './tools.ts';

const PERSON = 1;
const AGENT = 2;
const COMPACTION_MARKER = 22;
const USAGE_CAVEAT =
  "Cursor stores one request's tokens for each turn, with no cache split, so this is only a rough guide.";

/** Turns bubbles, given in order, into entries. Keys are bubble ids, which a fork keeps. */
export class BubbleReader {
  private readonly chat: Chat;
  private readonly out: Output;
  private readonly todos = new TodoList();
  private readonly rules = new Map<string, string>();
  /** Named on the prompt. The chat's own setting is only what the picker shows now. */
  private model: string | undefined;

  constructor(chat: Chat, out: Output) {
    this.chat = chat;
    this.out = out;
  }

  read(bubble: Bubble): Entry[] {
    const { type, modelInfo } = bubble.value;
    const named = modelName(asObject(modelInfo).modelName);
    this.model = type === PERSON ? named : (named ?? this.model);
    if (type === PERSON) return this.personEntries(bubble);
    if (type === AGENT) return this.agentEntries(bubble);
    this.out.unknown(`bubble of type ${type}`, bubble.ref);
    return [];
  }

  /** The request that the bubble last read has tokens for. From about 3.0 they are all zero, which means unknown. */
  requestsOf({ id, value, ref }: Bubble): NonNullable<Entry['requests']> {
    const { inputTokens, outputTokens } = asObject(value.tokenCount);
    const [input, output] = [asCount(inputTokens) ?? 0, asCount(outputTokens) ?? 0];
    if (input + output === 0) return [];
    const tokens = { input, output, cacheRead: null, cacheWrite: null };
    return [
      { key: id, request: { ...tokens, at: timeOf(value), model: this.model ?? null, caveat: USAGE_CAVEAT }, ref },
    ];
  }

  private personEntries({ id, value, ref }: Bubble): Entry[] {
    const at = timeOf(value);
    const images = asObjects(value.images).flatMap((image) => imageOf(image.data, image.mimeType, ref));
    const said = { text: asString(value.text) ?? '', at, images };
    if (said.text.trim() === '' && images.length === 0) return [];
    const draft: EventDraft = value.isSimulatedMsg
      ? { kind: 'context', label: 'Sent by Cursor', ...said }
      : { kind: 'prompt', ...said };
    const context = this.chat.rows.get(prefixesOf(this.chat.id).contexts + id);
    const { gitStatusRaw, cursorRules } = asObject(context?.value);
    const prompt = {
      ...entryOf(draft, ref),
      key: id,
      branch: /^On branch (\S+)/.exec(asString(gitStatusRaw) ?? '')?.[1],
    };
    if (value.richText) prompt.copies.push(within(ref, '/richText', value.richText));
    if (context) this.out.instructions(context.ref);
    const rules = asObjects(cursorRules).flatMap((rule, position) => {
      const [label, text] = [asString(rule.name) || 'Cursor rules', asString(rule.body)];
      if (!context || !text || this.rules.get(label) === text) return [];
      this.rules.set(label, text);
      const place = within(context.ref, `/cursorRules/${position}`, rule);
      return [{ ...entryOf({ kind: 'context', label, anchor: true, text, at }, place), key: `${id} rule ${position}` }];
    });
    return [...rules, prompt];
  }

  private agentEntries(bubble: Bubble): Entry[] {
    const { id, value, ref } = bubble;
    const at = timeOf(value);
    if (value.capabilityType === COMPACTION_MARKER) return [{ ...compactionEntry('', at, ref), key: id }];
    const { model } = this;
    const error = asObject(value.errorDetails);
    const drafts: EventDraft[] = [
      { kind: 'reasoning', text: asString(asObject(value.thinking).text) ?? '', at, model },
      { kind: 'reply', text: asString(value.text) ?? '', at, model },
      { kind: 'notice', label: 'Error', isError: true, text: value.errorDetails ? errorText(error) : '', at },
    ];
    const call = toolEntry(bubble, at, this.chat, this.todos);
    return [...drafts.filter(({ text }) => text.trim() !== '').map((draft) => entryOf(draft, ref)), ...call].map(
      (entry) => ({ ...entry, key: `${id} ${entry.draft.kind}` }),
    );
  }
}

function errorText(error: JsonObject): string {
  const details = asObject(nested(error.error).details);
  return firstText(details, ['detail', 'title']) ?? firstText(error, ['message', 'title']) ?? JSON.stringify(error);
}
