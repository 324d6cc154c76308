/** `ui_messages.json`: what the panel showed. It alone has every prompt as typed, every closing reply, and usage. */
import type { Todo } from '../../../../shared/events.ts';
import {
  asArray,
  asCount,
  asNumber,
  asObject,
  asString,
  asStrings,
  asTime,
  type JsonObject,
  lookup,
  parseJson,
} from '../../../../shared/json.ts';
import type { RecordRef } from '../../../../shared/records.ts';
import type { Tokens } from '../../../../shared/usage.ts';
import type { SourceRecord } from '../../../stores/source.ts';
import { type EventDraft, type ImageDraft, type Output, within } from '../../decoder.ts';
import { type Item, itemOf, likenessOf, saidEvents, summaryEvent } from './item.ts';
import { callOf } from './tools.ts';

const BUILT_IN_COMMAND = /^\/(smol|compact|newtask|newrule|reportbug|deep-planning|explain-changes)(\s|$)/;
const CACHE_UNCLEAR = 'With this provider, the input that Cline recorded may also include the cached tokens.';
const ERRORS = /^(error|api_req_failed|mistake_limit_reached|clineignore_error|command_permission_denied)$/;
/** These repeat the model's history, or only steer the panel. */
const BOOKKEEPING =
  /^(api_req_retried|error_retry|diff_error|resume_\w*task|checkpoint_created|followup|new_task|report_bug|user_feedback_diff|browser_action\w*|use_mcp_server|mcp_\w+|load_mcp_documentation|shell_integration_warning\w*|auto_approval_max_req_reached|hook\w*|subagent|use_subagents|generate_explanation|conditional_rules_applied|info)$/;
const TOOL_NAMES: Readonly<Record<string, string>> = {
  readFile: 'read_file',
  editedExistingFile: 'replace_in_file',
  newFileCreated: 'write_to_file',
  searchFiles: 'search_files',
  listFilesTopLevel: 'list_files',
  listFilesRecursive: 'list_files',
  listCodeDefinitionNames: 'list_code_definition_names',
};

interface Entry {
  readonly message: JsonObject;
  readonly kind: string;
  readonly text: string;
  readonly at: number | null;
  readonly ref: RecordRef;
  readonly model: string | undefined;
}

/** The model and provider that were in use at a time, for releases whose messages name none. */
export type ModelAt = (at: number | null) => { readonly modelId?: unknown; readonly providerId?: unknown };

export function tokensOf({ tokensIn, tokensOut, cacheReads, cacheWrites }: JsonObject): Tokens | null {
  const [input, output] = [asCount(tokensIn), asCount(tokensOut)];
  if (input === undefined || output === undefined) return null;
  return { input, output, cacheRead: asCount(cacheReads) ?? null, cacheWrite: asCount(cacheWrites) ?? null };
}

export function hiddenUpToIn(holder: JsonObject): number | undefined {
  return asCount(asArray(holder.conversationHistoryDeletedRange)[1]);
}

export class Panel {
  readonly items: Item[] = [];
  hiddenUpTo = 0;
  private readonly out: Output;
  private command: Item | undefined;
  private checklist = '';

  constructor(document: SourceRecord | undefined, modelAt: ModelAt, out: Output) {
    this.out = out;
    if (!document) return;
    for (const [index, stated] of asArray(document.value).entries()) {
      const message = asObject(stated);
      const [at, ref] = [asTime(message.ts), within(document.ref, `/${index}`, stated)];
      const { modelId, providerId } = message.modelInfo ? asObject(message.modelInfo) : modelAt(at);
      const hiddenUpTo = hiddenUpToIn(message) ?? 0;
      if (hiddenUpTo > this.hiddenUpTo) this.items.push({ ref, at, events: [], hiddenUpTo });
      this.hiddenUpTo = hiddenUpTo;
      // The oldest releases open with the task as a plain text.
      const kind = index === 0 && message.say === 'text' ? 'task' : String(message.say ?? message.ask);
      const entry = { message, kind, text: asString(message.text) ?? '', at, ref, model: asString(modelId) };
      if (/^(api_req_(started|finished)|subagent_usage|deleted_api_reqs)$/.test(kind))
        this.readUsage(entry, providerId);
      else this.read(entry);
    }
  }

  private read(entry: Entry): void {
    const { kind, text, at, ref, model } = entry;
    if (kind === 'task' || kind === 'user_feedback') this.readInput(entry);
    else if (kind === 'text' || kind === 'completion_result') this.addReply(entry, text.replace(/HAS_CHANGES$/, ''));
    else if (/^(plan|act)_mode_respon/.test(kind))
      this.addReply(entry, asString(asObject(parseJson(text)).response) ?? text);
    else if (kind === 'reasoning') this.add(text.trim() ? { kind, text, at, model } : undefined, ref);
    else if (kind === 'condense') this.add(summaryEvent(text, at, 'manual'), ref);
    else if (kind === 'tool') this.readTool(entry);
    else if (kind === 'command' || kind === 'command_output') this.readCommand(entry);
    else if (kind === 'task_progress') this.readChecklist(entry);
    else if (ERRORS.test(kind)) {
      this.items.push({ ref, at, events: [{ kind: 'notice', label: 'Error', text, at, isError: true }] });
    } else if (!BOOKKEEPING.test(kind)) this.out.unknown(kind, ref);
  }

  private add(event: EventDraft | undefined, ref: RecordRef): Item | undefined {
    const item = event && itemOf(event, ref);
    if (item) this.items.push(item);
    return item;
  }

  private readInput({ message, text, at, ref }: Entry): void {
    const images = asStrings(message.images).flatMap((data): ImageDraft[] => {
      const mediaType = /^data:(image\/[\w.+-]+);/.exec(data)?.[1];
      return mediaType ? [{ mediaType, data }] : [];
    });
    const [command = '', name] = BUILT_IN_COMMAND.exec(text.trim()) ?? [];
    const isPrompt = !name || (name === 'deep-planning' && text.trim() !== command.trim());
    if (!isPrompt) this.items.push({ ref, at, events: [{ kind: 'notice', label: 'Command', text, at }] });
    else if (text.trim() || images.length > 0) this.add({ kind: 'prompt', text, at, images }, ref);
  }

  private addReply({ at, ref, model }: Entry, text: string): void {
    const events = saidEvents(text, at, model);
    if (events.length > 0) this.items.push({ ref, at, events, likeness: likenessOf('reply', text) });
  }

  private readTool({ text, at, ref }: Entry): void {
    const { tool: shown, path, content, diff, regex } = asObject(parseJson(text));
    const name = lookup(TOOL_NAMES, asString(shown)) ?? asString(shown) ?? 'unknown';
    const args = { path, regex, ...(name === 'write_to_file' ? { content } : { diff: diff ?? content }) };
    if (shown === 'summarizeTask') this.add(summaryEvent(asString(content) ?? '', at, 'auto'), ref);
    else this.add({ kind: 'tool', text: '', at, tool: callOf({ name, args }) }, ref);
  }

  private readCommand({ kind, text, at, ref }: Entry): void {
    if (kind === 'command') {
      const tool = callOf({ name: 'execute_command', args: { command: text.replace(/REQ_APP$/, '') } });
      this.command = this.add({ kind: 'tool', text: '', at, tool }, ref);
    } else if (this.command) {
      const output = [this.command.result?.value.text, text].filter(Boolean).join('\n');
      this.command.result = { value: { text: output }, ref: this.command.result?.ref ?? ref };
      this.out.repetition(ref);
    }
  }

  private readChecklist({ text, at, ref }: Entry): void {
    const todos = [...text.matchAll(/^\s*[-*] \[([ xX])\] (.+)$/gm)].map(
      ([, mark, item = '']): Todo => ({ text: item.trim(), status: mark === ' ' ? 'pending' : 'completed' }),
    );
    if (text === this.checklist || todos.length === 0) {
      this.out.repetition(ref);
      return;
    }
    this.checklist = text;
    const tool = { name: 'task_progress', action: 'todo', outcome: 'ok', todos } as const;
    this.items.push({ ref, at, events: [{ kind: 'tool', text: '', at, tool }] });
  }

  private readUsage({ kind, text, at, ref, model }: Entry, provider: unknown): void {
    const stated = asObject(parseJson(text));
    const tokens = tokensOf(stated);
    // It quotes the whole message that was sent.
    if (stated.request) this.out.repetition(ref);
    if (!tokens) return;
    const request = {
      ...tokens,
      at,
      model: model ?? null,
      recordedCostUsd: asNumber(stated.cost) || undefined,
      scope: kind.startsWith('api_req') ? undefined : ('total' as const),
      caveat:
        provider !== 'anthropic' && tokens.cacheRead && tokens.input >= tokens.cacheRead ? CACHE_UNCLEAR : undefined,
    };
    this.items.push({ ref, at, events: [], request });
  }
}
