/** `api_conversation_history.json`: the only file with whole calls, their results and the text beside them. */
import { asArray, asObject, asString, asTime, type JsonObject, lookup } from '../../../../shared/json.ts';
import type { RecordRef } from '../../../../shared/records.ts';
import type { SourceRecord } from '../../../stores/source.ts';
import { blocksOf, imagesOf, textOf } from '../../common/content-blocks.ts';
import { type Output, within } from '../../decoder.ts';
import { type Item, itemOf, likenessOf, saidEvents, summaryEvent } from './item.ts';
import { callOf, resultOf, type StatedCall, splitXmlCalls } from './tools.ts';

const RESULT = /^\[(\w+)(?: [\s\S]*?)?\] Result:[ \n]?/;
const PROMPT = /<(task|feedback|user_message|answer)>([\s\S]*?)<\/\1>/;
const INSTRUCTIONS = /^\s*(<environment_details>|<explicit_instructions|#+ (task_progress|TODO LIST|TASK PROGRESS))/i;
const CARRIES_A_PROMPT = /^(<answer>|<user_message>|(\[\w+\] )?The user (has provided|provided|denied))/;
const STOCK_LEAD_IN = /^The user has provided feedback on the results/;
const REPLY_ARGUMENT: Readonly<Record<string, string>> = {
  attempt_completion: 'result',
  plan_mode_respond: 'response',
  plan_mode_response: 'response',
  act_mode_respond: 'response',
};

interface Spot {
  readonly ref: RecordRef;
  readonly at: number | null;
  readonly position: number;
}

export class ApiHistory {
  readonly items: Item[] = [];
  cwd: string | undefined;
  private readonly out: Output;
  /** The calls of the latest message that have no result yet. A reply or a summary has no item to take one. */
  private open: { readonly id?: unknown; readonly name: string; readonly item?: Item }[] = [];

  constructor(document: SourceRecord | undefined, out: Output) {
    this.out = out;
    if (!document) return;
    for (const [position, stated] of asArray(document.value).entries()) {
      const message = asObject(stated);
      const blocks = blocksOf(message.content);
      const pointer = (index: number): string =>
        `/${position}/content${Array.isArray(message.content) ? `/${index}` : ''}`;
      const spot = (index: number): Spot => ({
        ref: within(document.ref, pointer(index), blocks[index]),
        at: asTime(message.ts),
        position,
      });
      if (message.role === 'user') this.readUser(blocks, spot);
      else if (message.role !== 'assistant') out.unknown(`role/${String(message.role)}`, document.ref);
      else {
        this.open = [];
        const model = asString(asObject(message.modelInfo).modelId);
        const hasNativeCalls = blocks.some(({ type }) => type === 'tool_use');
        for (const [index, block] of blocks.entries()) this.readAssistant(block, spot(index), model, hasNativeCalls);
      }
    }
  }

  private readAssistant(block: JsonObject, spot: Spot, model: string | undefined, hasNativeCalls: boolean): void {
    const { ref, at, position } = spot;
    const thinking = asString(block.thinking)?.trim();
    if (block.type === 'tool_use') {
      this.addCall({ name: asString(block.name) ?? 'unknown', args: asObject(block.input) }, block.id, spot, model);
    } else if (block.type === 'text') {
      const text = asString(block.text) ?? '';
      for (const piece of hasNativeCalls ? [text] : splitXmlCalls(text)) {
        if (typeof piece === 'string') this.addReply(piece, spot, model);
        else this.addCall(piece, undefined, spot, model);
      }
    } else if (thinking) this.items.push(itemOf({ kind: 'reasoning', text: thinking, at, model }, ref, position));
    else if (!String(block.type).endsWith('thinking')) this.out.unknown(`block/${String(block.type)}`, ref);
  }

  private addReply(stored: string, spot: Spot, model: string | undefined): void {
    const text = stored.replace(/\[Response interrupted by [^\]]*\]\s*$/, '');
    const events = saidEvents(text, spot.at, model);
    if (events.length > 0) this.items.push({ ...spot, events, likeness: likenessOf('reply', text) });
  }

  private addCall(call: StatedCall, id: unknown, spot: Spot, model: string | undefined): void {
    const { ref, at, position } = spot;
    const { name, args } = call;
    const replyIn = lookup(REPLY_ARGUMENT, name);
    let item: Item | undefined;
    if (replyIn) this.addReply(asString(args[replyIn]) ?? '', spot, model);
    else if (name === 'condense' || name === 'summarize_task') {
      const summary = summaryEvent(asString(args.context) ?? '', at, name === 'condense' ? 'manual' : 'auto');
      this.items.push(itemOf(summary, ref, position));
    } else {
      item = itemOf({ kind: 'tool', text: '', at, tool: callOf(call) }, ref, position);
      this.items.push(item);
    }
    this.open.push({ id, name, item });
  }

  private readUser(blocks: readonly JsonObject[], spotOf: (index: number) => Spot): void {
    for (let index = 0; index < blocks.length; index++) {
      const block = asObject(blocks[index]);
      const text = block.type === 'tool_result' ? textOf(block.content) : (asString(block.text) ?? '');
      const [heading = '', name] = RESULT.exec(text) ?? [];
      if (block.type !== 'tool_result' && !name) {
        this.readText(text, spotOf(index), blocks);
        continue;
      }
      // Older releases put the heading in a block of its own.
      const isSplit = block.type === 'text' && heading === text && !INSTRUCTIONS.test(textOf([blocks[index + 1]]));
      const body = isSplit ? textOf([blocks[++index]]) : text.slice(heading.length);
      this.readResult(block, name, body, spotOf(index));
    }
  }

  /** A result has an id only with some providers. Otherwise it goes to the first open call of its name. */
  private readResult(block: JsonObject, name: string | undefined, text: string, spot: Spot): void {
    const byId = this.open.findIndex(({ id }) => id !== undefined && id === block.tool_use_id);
    const place = byId >= 0 ? byId : this.open.findIndex((call) => call.name === name);
    const item = place < 0 ? undefined : this.open.splice(place, 1)[0]?.item;
    const event = item?.events[0];
    if (item && event?.kind === 'tool') {
      const value = { ...resultOf(event.tool, text, block.is_error === true), images: imagesOf(block.content) };
      item.result = { value, ref: spot.ref };
    } else this.out.repetition(spot.ref);
    // A file that was read can hold the same tags.
    if (!item || CARRIES_A_PROMPT.test(text)) this.addPrompt(text, spot, []);
  }

  private readText(text: string, spot: Spot, blocks: readonly JsonObject[]): void {
    const { ref, at, position } = spot;
    if (INSTRUCTIONS.test(text) || STOCK_LEAD_IN.test(text)) {
      this.cwd ??= /^# Current Working Directory \((.+)\) Files/m.exec(text)?.[1];
      this.out.instructions(ref);
      if (text.includes('</explicit_instructions>') || STOCK_LEAD_IN.test(text)) this.addPrompt(text, spot, blocks);
    } else if (text.trim() !== '' && !this.addPrompt(text, spot, blocks)) {
      const label = text.startsWith('[TASK RESUMPTION]') ? 'Task resumed' : 'Cline';
      this.items.push({ ref, at, position, events: [{ kind: 'context', label, text: text.trim(), at }] });
    }
  }

  private addPrompt(stored: string, { ref, at, position }: Spot, blocks: readonly JsonObject[]): boolean {
    const text = PROMPT.exec(stored.replace(/<explicit_instructions[\s\S]*<\/explicit_instructions>/, ''))?.[2]?.trim();
    if (!text) return false;
    const whole = { ...ref, pointer: `/${position}` };
    const images = imagesOf(blocks).map((image) => ({ ...image, in: whole }));
    this.items.push(itemOf({ kind: 'prompt', text, at, images }, ref, position));
    return true;
  }
}
