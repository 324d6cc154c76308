/** Turns a sample's steps into the entries that Pi and its relatives share. */
import type { JsonObject } from '../../../shared/json.ts';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep } from '../sample.ts';

export interface SampleCall {
  readonly name: string;
  readonly input: JsonObject;
  readonly text: string;
  readonly details?: JsonObject;
  readonly isError?: boolean;
}

export type ToolStep = Extract<SampleStep, { kind: 'read' | 'edit' | 'shell' | 'todos' | 'subagent' }>;

/** The call that stands for a step in one harness; undefined where it has no such tool. */
export type SampleTools = (step: ToolStep, log: SampleLog) => SampleCall | undefined;

export class SampleLog {
  readonly kit: SampleKit;
  readonly session: SampleSession;
  readonly model: string;
  readonly entries: JsonObject[] = [];
  private readonly tools: SampleTools;
  private tip: string | null = null;
  private readonly turnStarts: (string | null)[] = [];

  constructor(session: SampleSession, tools: SampleTools) {
    this.kit = new SampleKit(session);
    this.session = session;
    this.model = session.model ?? 'claude-sonnet-4-5';
    this.tools = tools;
  }

  header(fields: JsonObject = {}): JsonObject {
    const { id, cwd, startedAt } = this.session;
    return { type: 'session', version: 3, id, timestamp: new Date(startedAt).toISOString(), cwd, ...fields };
  }

  /** A log for a subagent that starts now. */
  child(task: string, steps: readonly SampleStep[]): SampleLog {
    const { cwd, model } = this.session;
    const session = { id: this.kit.uuid(), cwd, model, startedAt: this.kit.tick(500) };
    return new SampleLog({ ...session, steps: [{ kind: 'prompt', text: task }, ...steps] }, this.tools);
  }

  append(type: string, fields: JsonObject, id: string = this.kit.hex(8)): void {
    this.entries.push({ type, id, parentId: this.tip, timestamp: new Date(this.kit.now).toISOString(), ...fields });
    this.tip = id;
  }

  play(): this {
    for (const step of this.session.steps) this.take(step);
    return this;
  }

  private take(step: SampleStep): void {
    switch (step.kind) {
      case 'prompt': {
        const images = step.pngBase64 ? [{ type: 'image', data: step.pngBase64, mimeType: 'image/png' }] : [];
        this.turnStarts.push(this.tip);
        this.message({ role: 'user', content: [{ type: 'text', text: step.text }, ...images] });
        break;
      }
      case 'reply':
        this.respond({ type: 'text', text: step.text });
        break;
      case 'reasoning':
        this.respond({ type: 'thinking', thinking: step.text });
        break;
      case 'compaction': {
        const id = this.kit.hex(8);
        this.kit.tick();
        const tokensBefore = this.kit.compact().before;
        this.append('compaction', { summary: step.summary, firstKeptEntryId: id, tokensBefore }, id);
        break;
      }
      case 'rewind':
        this.tip = this.turnStarts.pop() ?? null;
        break;
      default:
        this.call(this.tools(step, this));
    }
  }

  private call(call: SampleCall | undefined): void {
    if (!call) return;
    const { name, input, text, details, isError = false } = call;
    const id = `toolu_${this.kit.hex(22)}`;
    this.respond({ type: 'toolCall', id, name, arguments: input });
    const content = [{ type: 'text', text }];
    this.message({ role: 'toolResult', toolCallId: id, toolName: name, content, details, isError });
  }

  private respond(block: JsonObject): void {
    const stopReason = block.type === 'toolCall' ? 'toolUse' : 'stop';
    const usage = this.kit.request();
    this.message({ role: 'assistant', content: [block], provider: 'anthropic', model: this.model, usage, stopReason });
  }

  private message(message: JsonObject): void {
    const timestamp = this.kit.tick();
    this.append('message', { message: { ...message, timestamp } });
  }
}

/** `read`, `edit` and `bash`, as Pi has them. */
export function piCall(step: ToolStep): SampleCall | undefined {
  if (step.kind === 'read') return { name: 'read', input: { path: step.path }, text: step.content };
  if (step.kind === 'edit') {
    const { path, before, after } = step;
    if (before === '') return { name: 'write', input: { path, content: after }, text: `Wrote ${path}` };
    return { name: 'edit', input: { path, edits: [{ oldText: before, newText: after }] }, text: `Edited ${path}` };
  }
  if (step.kind !== 'shell') return undefined;
  const isError = step.exitCode !== 0;
  const text = isError ? `${step.output}\n\nCommand exited with code ${step.exitCode}` : step.output;
  return { name: 'bash', input: { command: step.command }, text, isError };
}

export function lastReply(steps: readonly SampleStep[]): string {
  return steps.findLast((step) => step.kind === 'reply')?.text ?? '';
}
