/** Turns the blocks of one run into events. Aider has no tool calls, only notices that stand for them. */
import type { ToolCall } from '../../../shared/events.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { EventDraft, Output, SessionOutput } from '../decoder.ts';
import { editsTo } from './edits.ts';
import { type Block, spanOf } from './grammar.ts';
import { type TypedInput, takeTyped } from './typed-input.ts';
import { usageOf } from './usage.ts';

const REASONING = /^<(thinking-content-[0-9a-f]+)>([\s\S]*?)(?:<\/\1>|$)/;
const PROMPTING_COMMAND = /^\/(ask|code|architect|context)\s+(\S[\s\S]*)$/;
const MODEL = /^(?:Main model|Models?): (\S+)(?: with (\S+) edit format)?/;
const HELPER_MODEL = /(?:^Weak model:|^Editor model:|, weak model) (\S+)/;
const FILE_QUESTION = /^Add (?:file|(.+)) to the chat\?.*[:\]] (?:y|yes|a|all)$/i;
const FAILED_FILE =
  /failed to exactly match lines in (.+)$|^UnifiedDiff\w+: .*\n+(\S+) (?:does not contain|contains)/gm;
const ROUTINE =
  /^(Git repo:|Repo-map:|Use \/help |You can use \/undo |Cost: |Added \d+ lines? of output|Cur working dir:|Git working dir:)/;
const QUESTION = /\(Y\)es\/\(N\)o|\[y\/n\]/i;
const ERROR = /^(litellm\.|\w*Error\b|Attempt to fix |Unable to |Only \d+ reflections)/m;

export function promptIn({ kind, text }: Block): string | undefined {
  if (kind !== 'input' || text === '<blank>' || text.trim() === '') return undefined;
  return /^[/!]/.test(text) ? PROMPTING_COMMAND.exec(text)?.[2] : text;
}

export class RunReader {
  private readonly session: SessionOutput;
  private readonly out: Output;
  private readonly typed: TypedInput[];
  private readonly models = new Set<string>();
  /** The latest time that is known. Only inputs have one, so it dates requests and no event. */
  private clock: number | null;
  private main: { readonly name: string; readonly format?: string } | undefined;
  private editor: string | undefined;
  /** In an architect's turn, the editor model answers next. */
  private turn: 'plain' | 'architect' | 'editor' = 'plain';
  private message = '';
  /** The echoed command line and the output of /settings can hold API keys: neither becomes an event. */
  private isPrivate = true;
  private hasBanner = false;
  private loose: Block[] = [];

  constructor(session: SessionOutput, out: Output, startedAt: number | null, typed: TypedInput[]) {
    this.session = session;
    this.out = out;
    this.clock = startedAt;
    this.typed = typed;
  }

  read(blocks: readonly Block[]): void {
    for (const block of blocks) {
      if (block.kind === 'notice') this.readNotice(block);
      else {
        this.flushNotices();
        if (block.kind === 'input') this.readInput(block);
        else this.readMessage(block);
      }
    }
    this.flushNotices();
    this.session.describe({ models: [...this.models] });
  }

  private get model(): string | undefined {
    return (this.turn === 'editor' && this.editor) || this.main?.name;
  }

  private add(event: EventDraft, ref: RecordRef, suffix = ''): string {
    const key = `${event.kind}:${ref.line}${suffix}`;
    this.session.add(key, event, ref);
    return key;
  }

  private addCall(tool: ToolCall, ref: RecordRef, text = ''): void {
    this.add({ kind: 'tool', text, at: null, tool }, ref, tool.path && `:${tool.path}`);
  }

  private readInput(block: Block): void {
    const { text, ref } = block;
    const prompt = promptIn(block);
    if (!prompt && !/^[/!]/.test(text)) return;
    const typed = takeTyped(this.typed, text);
    const at = typed?.at ?? null;
    this.clock = at ?? this.clock;
    this.isPrivate = /^\/set/.test(text);
    const mode = PROMPTING_COMMAND.exec(text)?.[1] ?? this.main?.format;
    this.turn = mode === 'architect' ? 'architect' : 'plain';
    const event: EventDraft = prompt
      ? { kind: 'prompt', text: prompt, at }
      : { kind: 'notice', label: 'Command', text, at };
    const key = this.add(event, ref);
    if (typed) this.session.copy(key, typed.ref);
  }

  private readMessage({ text, ref }: Block): void {
    if (this.isPrivate) {
      // Only a banner shows where the command line has ended.
      const fate = this.hasBanner ? 'It is shown as a reply' : 'It may be the command line, so it is left out';
      this.out.problem(`This text follows no prompt. ${fate}`, ref);
      if (!this.hasBanner) return;
      this.isPrivate = false;
    }
    const [whole = '', , reasoning = ''] = REASONING.exec(text) ?? [];
    const { model } = this;
    this.message = text.slice(whole.length).trim();
    if (reasoning.trim()) this.add({ kind: 'reasoning', text: reasoning.trim(), at: null, model }, ref);
    if (this.message) this.add({ kind: 'reply', text: this.message, at: null, model }, ref);
  }

  private readNotice(block: Block): void {
    const { text, ref } = block;
    if (this.readBanner(text) || this.isPrivate || text === '' || ROUTINE.test(text)) return;
    const edited = /^Applied edit to (.+)$/.exec(text)?.[1];
    const command = /^Running ([\s\S]+)$/.exec(text)?.[1];
    if (QUESTION.test(text) || FILE_QUESTION.test(text)) {
      this.readQuestion(block);
      return;
    }
    if (text.startsWith('Tokens: ')) {
      this.readUsage(block);
      return;
    }
    const isSummary = text === 'Starting to summarize chat history.';
    if (edited || command || isSummary || text.startsWith('The LLM did not conform')) this.flushNotices();
    if (edited) {
      const edits = editsTo(edited, this.message);
      this.addCall({ name: 'edit', action: 'edit', outcome: 'ok', path: edited, edits }, ref);
    } else if (command) {
      this.addCall({ name: 'run', action: 'shell', outcome: 'none', command }, ref);
    } else if (isSummary) {
      const compaction = { trigger: 'auto', tokensBefore: null, tokensAfter: null, summary: 'unstored' } as const;
      this.add({ kind: 'compaction', text: '', at: null, compaction: { ...compaction, kept: {} } }, ref);
    } else this.loose.push(block);
  }

  private readBanner(text: string): boolean {
    const version = /^Aider v(\S+)$/.exec(text)?.[1];
    const [, name, format] = MODEL.exec(text) ?? [];
    const helper = HELPER_MODEL.exec(text)?.[1];
    this.hasBanner ||= version !== undefined;
    this.session.describe({ harnessVersion: version });
    if (name) this.main = { name, format };
    if (text.startsWith('Editor model:')) this.editor = helper;
    for (const model of [name, helper]) if (model) this.models.add(model);
    return Boolean(version ?? name ?? helper);
  }

  /** What a question is about is printed just before it. */
  private readQuestion(block: Block): void {
    const accepted = FILE_QUESTION.exec(block.text);
    const isAboutSubject = /^(Add file to|Run shell command|Create new file|Allow edits to)/.test(block.text);
    const subject = isAboutSubject ? this.loose.pop() : undefined;
    const path = accepted?.[1] ?? subject?.text;
    if (accepted && path && !/^(URL|.*output)$/.test(path)) {
      this.flushNotices();
      if (this.turn === 'editor') this.turn = 'architect';
      const ref = spanOf((subject ?? block).ref, block.ref);
      this.addCall({ name: 'add', action: 'read', outcome: 'ok', path }, ref);
    } else if (!/[:\]] (y|yes|a|all)$/i.test(block.text) || ERROR.test(block.text)) {
      this.loose.push(...(subject ? [subject] : []), block);
    } else if (subject) this.out.repetition(subject.ref);
  }

  private readUsage({ text, ref }: Block): void {
    const report = usageOf(text);
    if (!report) {
      this.out.problem('This usage report could not be read, so its tokens are not counted', ref);
      return;
    }
    this.session.request(`request:${ref.line}`, { ...report.counts, at: this.clock, model: this.model ?? null }, ref);
    if (this.turn === 'architect') this.turn = 'editor';
    if (report.sessionCostUsd === undefined) return;
    this.session.describe({ statedTotal: { tokens: null, costUsd: report.sessionCostUsd } });
  }

  /** Aider prints a long notice line by line, so those that stand together are one event. */
  private flushNotices(): void {
    const [first] = this.loose;
    if (!first) return;
    const ref = spanOf(first.ref, (this.loose.at(-1) ?? first).ref);
    const text = this.loose.map((block) => block.text).join('\n');
    this.loose = [];
    if (!text.startsWith('The LLM did not conform')) {
      this.add({ kind: 'notice', label: 'Aider', text, at: null, isError: ERROR.test(text) || undefined }, ref);
      return;
    }
    const paths = new Set([...text.matchAll(FAILED_FILE)].map((match) => match[1] ?? match[2]));
    for (const path of paths.size > 0 ? paths : [undefined]) {
      const edits = path === undefined ? undefined : editsTo(path, this.message);
      this.addCall({ name: 'edit', action: 'edit', outcome: 'failed', path, edits }, ref, text);
    }
  }
}
