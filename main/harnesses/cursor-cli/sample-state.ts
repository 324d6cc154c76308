import { createHash } from 'node:crypto';
import { join, posix } from 'node:path';
import type { JsonObject } from '../../../shared/json.ts';
import { encodeMessage } from '../../stores/protobuf.ts';
import { uriOfPath } from '../common/file-uri.ts';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep } from '../sample.ts';
import { SCHEMAS } from './schema.ts';
import { SUMMARY_LEAD } from './user-text.ts';

const STATUS_NUMBERS = { pending: 1, in_progress: 2, completed: 3, cancelled: 4 };
const CONTEXT_WINDOW = 200_000;

/** A sample's step as it was played, for the editor to write its own form of it. */
export interface PlayedStep {
  readonly step: SampleStep;
  readonly at: number;
  /** For a call, its id; for a subagent, also the id of its chat. */
  readonly id: string;
}

/** Plays a sample session into the agent state and the transcript that both Cursors write. */
export class SampleState {
  readonly session: SampleSession;
  readonly kit: SampleKit;
  readonly model: string;
  readonly blobs = new Map<string, Buffer>();
  readonly played: PlayedStep[] = [];
  readonly children: SampleState[] = [];
  readonly parentId: string | undefined;
  contextTokens = 0;
  private readonly turns: { prompt: string; steps: string[] }[] = [];
  private readonly archives: string[] = [];
  private readonly transcript: JsonObject[] = [];
  private messages: string[] = [];

  constructor(session: SampleSession, parentId?: string) {
    this.session = session;
    this.parentId = parentId;
    this.kit = new SampleKit(session);
    this.model = session.model ?? 'claude-sonnet-4-5';
    for (const step of session.steps) {
      const played = { step, at: this.kit.tick(), id: this.kit.uuid() };
      const { input, cacheRead } = this.kit.request(false);
      this.contextTokens = Math.min(CONTEXT_WINDOW, input + cacheRead);
      this.played.push(played);
      this.play(played);
    }
  }

  /** Saves the root, and returns its id. */
  saveRoot(): string {
    const { cwd, branch, startedAt } = this.session;
    return this.save('root', {
      messages: [this.saveMessage({ role: 'system', content: 'You are a coding agent.' }), ...this.messages],
      turns: this.turns.map((agent) => this.save('turn', { agent })),
      archives: this.archives,
      context: { tokens: this.contextTokens, window: CONTEXT_WINDOW },
      workspaces: [uriOfPath(cwd)],
      branch,
      startedAt,
    });
  }

  writeTranscript(home: string): void {
    const { id, cwd } = this.session;
    const slug = cwd.replace(/^\//, '').replace(/[^A-Za-z0-9]+/g, '-');
    const folder = this.parentId ? join(this.parentId, 'subagents') : id;
    const path = join(home, '.cursor', 'projects', slug, 'agent-transcripts', folder, `${id}.jsonl`);
    this.kit.writeFile(path, jsonLines([...this.transcript, { type: 'turn_ended', status: 'success' }]));
  }

  absolute(path: string): string {
    return posix.join(this.session.cwd, path);
  }

  private play(played: PlayedStep): void {
    const { step, at } = played;
    if (step.kind === 'prompt') {
      const attachments = step.pngBase64 && { images: [{ mediaType: 'image/png', base64: step.pngBase64 }] };
      const prompt = this.save('userMessage', { text: step.text, id: played.id, attachments, sentAt: at });
      this.turns.push({ prompt, steps: [] });
      this.say('user', { type: 'text', text: `<user_query>\n${step.text}\n</user_query>` });
    } else if (step.kind === 'reply' || step.kind === 'reasoning') {
      this.addStep({ [step.kind === 'reply' ? 'reply' : 'thinking']: { text: step.text, startedAt: at } });
      this.say('assistant', { type: step.kind === 'reply' ? 'text' : 'reasoning', text: step.text });
    } else if (step.kind === 'compaction') this.compact(step.summary);
    else this.playCall(played);
  }

  private playCall(played: PlayedStep): void {
    const { step } = played;
    if (step.kind === 'read') {
      const args = { path: this.absolute(step.path) };
      const success = { text: step.content, lines: step.content.split('\n').length };
      this.call(played, 'Read', args, { Read: { args, result: { success } } }, step.content);
    } else if (step.kind === 'edit') {
      const path = this.absolute(step.path);
      const [name, change] = step.before
        ? (['StrReplace', { old_string: step.before, new_string: step.after }] as const)
        : (['Write', { contents: step.after }] as const);
      this.call(
        played,
        name,
        { path, ...change },
        { Edit: { args: { path }, result: { success: { path } } } },
        'Saved.',
      );
    } else if (step.kind === 'shell') {
      const { command, output, exitCode } = step;
      const result = exitCode === 0 ? { success: { output } } : { failure: { output, exitCode } };
      this.call(
        played,
        'Shell',
        { command },
        { Shell: { args: { command }, result } },
        `Exit code: ${exitCode}\n\n${output}`,
      );
    } else if (step.kind === 'todos') {
      const todos = step.todos.map(({ text, status }, id) => ({ id: `${id}`, text, status: STATUS_NUMBERS[status] }));
      const args = { todos: step.todos.map(({ text, status }, id) => ({ id: `${id}`, content: text, status })) };
      this.call(
        played,
        'TodoWrite',
        args,
        { TodoWrite: { args: { todos }, result: { success: { todos } } } },
        'Updated.',
      );
    } else if (step.kind === 'subagent') {
      const steps: SampleStep[] = [{ kind: 'prompt', text: step.task }, ...step.steps];
      const child = { ...this.session, id: played.id, title: undefined, startedAt: played.at, steps };
      this.children.push(new SampleState(child, this.session.id));
      const args = { prompt: step.task };
      const report = step.steps.findLast((inner) => inner.kind === 'reply')?.text ?? '';
      this.call(played, 'Task', args, { Task: { args, result: { success: { agentId: played.id } } } }, report);
    }
  }

  private call({ id, at }: PlayedStep, toolName: string, args: JsonObject, field: JsonObject, result: string): void {
    this.addStep({ call: { ...field, callId: id, startedAt: at, endedAt: this.kit.tick(800) } });
    this.messages.push(
      this.saveMessage({ role: 'assistant', content: [{ type: 'tool-call', toolCallId: id, toolName, args }] }),
      this.saveMessage({ role: 'tool', content: [{ type: 'tool-result', toolCallId: id, toolName, result }] }),
    );
    this.transcript.push({
      role: 'assistant',
      message: { content: [{ type: 'tool_use', name: toolName, input: args }] },
    });
  }

  private say(role: string, part: JsonObject): void {
    const providerOptions = role === 'assistant' ? { cursor: { modelName: this.model } } : undefined;
    this.messages.push(this.saveMessage({ role, content: [part], providerOptions }));
    const shown = part.type === 'reasoning' ? { type: 'text', text: '[REDACTED]' } : part;
    this.transcript.push({ role, message: { content: [shown] } });
  }

  private compact(summary: string): void {
    const providerOptions = { cursor: { isSummary: true } };
    const summaryMessage = this.saveMessage({ role: 'user', content: `${SUMMARY_LEAD} ${summary}`, providerOptions });
    this.archives.push(this.save('archive', { messages: this.messages, summary, summaryMessage }));
    this.messages = [summaryMessage];
    this.kit.compact();
  }

  private addStep(step: JsonObject): void {
    this.turns.at(-1)?.steps.push(this.save('step', step));
  }

  private save(kind: keyof typeof SCHEMAS, value: JsonObject): string {
    return this.saveBytes(encodeMessage(value, SCHEMAS[kind]));
  }

  private saveMessage(message: JsonObject): string {
    return this.saveBytes(Buffer.from(JSON.stringify(message)));
  }

  private saveBytes(bytes: Buffer): string {
    const id = createHash('sha256').update(bytes).digest('hex');
    this.blobs.set(id, bytes);
    return id;
  }
}
