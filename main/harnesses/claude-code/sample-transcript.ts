import { posix } from 'node:path';
import type { JsonObject } from '../../../shared/json.ts';
import { SampleFiles } from '../common/sample-files.ts';
import { type FullTokens, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep } from '../sample.ts';

type Step<Kind extends SampleStep['kind']> = Extract<SampleStep, { kind: Kind }>;

const VERSION = '2.1.358';
const USUAL_MODEL = 'claude-sonnet-4-5';
const SUMMARY_LEAD_IN =
  'This session is being continued from a previous conversation that ran out of context.\n\nSummary:\n';

/** The lines of one made-up transcript in the current format, with the copies that Claude Code stores. */
export class SampleTranscript {
  readonly lines: JsonObject[] = [];
  readonly history: JsonObject[] = [];
  readonly subagents: { transcript: SampleTranscript; meta: JsonObject }[] = [];
  readonly kit: SampleKit;
  readonly agentId: string | undefined;
  private readonly session: SampleSession;
  private readonly entrypoint: string;
  private readonly files = new SampleFiles();
  private readonly promptParents: (string | null)[] = [];
  private parentUuid: string | null = null;
  /** The response in progress. Its blocks share one id and one usage. */
  private response: { id: string; tokens: FullTokens } | undefined;

  constructor(session: SampleSession, entrypoint: string, agentId?: string) {
    this.session = session;
    this.entrypoint = entrypoint;
    this.agentId = agentId;
    this.kit = new SampleKit({ id: agentId ?? session.id, startedAt: session.startedAt });
    if (session.title && !agentId) this.note('ai-title', { aiTitle: session.title });
    for (const step of session.steps) this.step(step);
  }

  private step(step: SampleStep): void {
    if (step.kind === 'prompt') this.prompt(step);
    else if (step.kind === 'reply') this.block({ type: 'text', text: step.text });
    else if (step.kind === 'reasoning')
      this.block({ type: 'thinking', thinking: step.text, signature: this.kit.hex(64) });
    else if (step.kind === 'read') this.read(step);
    else if (step.kind === 'edit') this.edit(step);
    else if (step.kind === 'shell') this.shell(step);
    else if (step.kind === 'todos') this.todos(step);
    else if (step.kind === 'compaction') this.compaction(step);
    else if (step.kind === 'subagent') this.subagent(step);
    else this.parentUuid = this.promptParents.pop() ?? null;
  }

  private prompt({ text, pngBase64 }: Step<'prompt'>): void {
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: pngBase64 } };
    const message = { role: 'user', content: pngBase64 ? [{ type: 'text', text }, image] : text };
    const typedAt = this.lines.length > 1 ? this.kit.tick(90_000) : this.kit.now;
    this.promptParents.push(this.parentUuid);
    if (this.agentId) {
      this.user({ message });
      return;
    }
    const { id, cwd } = this.session;
    this.history.push({ display: text, pastedContents: {}, timestamp: typedAt, project: cwd, sessionId: id });
    if (this.entrypoint !== 'cli') {
      this.note('queue-operation', { operation: 'enqueue', timestamp: this.timestamp(), content: text });
      this.note('queue-operation', { operation: 'dequeue', timestamp: this.timestamp() });
    }
    this.user({ message, origin: { kind: 'human' } });
    this.note('api-request-blob', { hash: this.kit.hex(64), message });
    this.note('last-prompt', { lastPrompt: text.slice(0, 200), leafUuid: this.parentUuid });
  }

  private read({ path, content }: Step<'read'>): void {
    const filePath = this.absolute(path);
    this.files.saw(path, content);
    const lines = content.split('\n');
    const file = { filePath, content, numLines: lines.length, startLine: 1, totalLines: lines.length };
    const listing = lines.map((line, index) => `${index + 1}\t${line}`).join('\n');
    this.result(this.call('Read', { file_path: filePath }), listing, { type: 'text', file });
  }

  private edit(step: Step<'edit'>): void {
    const { path, before, after } = step;
    const filePath = this.absolute(path);
    const id = this.call('Edit', { file_path: filePath, old_string: before, new_string: after, replace_all: false });
    const hunks = this.files.edit(step);
    const details = { filePath, oldString: before, newString: after, structuredPatch: hunks, userModified: false };
    this.result(id, `Updated ${filePath}.`, details);
  }

  private shell({ command, output, exitCode }: Step<'shell'>): void {
    const id = this.call('Bash', { command });
    const failure = `Exit code ${exitCode}\n${output}`;
    if (exitCode === 0) this.result(id, output, { stdout: output, stderr: '', interrupted: false });
    else this.result(id, failure, `Error: ${failure}`, true);
  }

  /** The one tool that sets a whole list in one call, as the step does. */
  private todos(step: Step<'todos'>): void {
    const todos = step.todos.map(({ text, status }) => ({ content: text, status, activeForm: text }));
    this.result(this.call('TodoWrite', { todos }), 'The list was updated.', { newTodos: todos });
  }

  private compaction({ summary }: Step<'compaction'>): void {
    const { before, after } = this.kit.compact();
    const logicalParentUuid = this.parentUuid;
    const compactMetadata = { trigger: 'auto', preTokens: before, postTokens: after };
    this.parentUuid = null;
    this.kit.tick(30_000);
    this.line('system', { subtype: 'compact_boundary', logicalParentUuid, compactMetadata });
    this.user({ isCompactSummary: true, message: { role: 'user', content: SUMMARY_LEAD_IN + summary } });
  }

  private subagent({ task, steps }: Step<'subagent'>): void {
    const agentId = `a${this.kit.hex(16)}`;
    const agentType = 'general-purpose';
    const id = this.call('Agent', { description: task, prompt: task, subagent_type: agentType });
    const child = {
      ...this.session,
      startedAt: this.kit.now,
      steps: [{ kind: 'prompt', text: task } as const, ...steps],
    };
    const transcript = new SampleTranscript(child, this.entrypoint, agentId);
    this.subagents.push({ transcript, meta: { agentType, description: task, toolUseId: id } }, ...transcript.subagents);
    this.kit.now = transcript.kit.now;
    const content = [{ type: 'text', text: steps.findLast((step) => step.kind === 'reply')?.text ?? '' }];
    this.result(id, content, { status: 'completed', prompt: task, agentId, content });
  }

  private call(name: string, input: JsonObject): string {
    const id = `toolu_${this.kit.hex(24)}`;
    if (name === 'Bash' || name === 'Edit') this.note('call-started', { toolUseId: id, name, input });
    this.block({ type: 'tool_use', id, name, input });
    return id;
  }

  private result(id: string, content: unknown, details: unknown, failed = false): void {
    const message = { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, is_error: failed }] };
    this.kit.tick(2500);
    this.user({ message, toolUseResult: this.agentId ? undefined : details });
    this.note('api-request-blob', { hash: this.kit.hex(64), message });
  }

  private block(block: JsonObject): void {
    this.response ??= { id: this.kit.hex(24), tokens: this.kit.request() };
    const { id, tokens } = this.response;
    const usage = {
      input_tokens: tokens.input,
      cache_creation_input_tokens: tokens.cacheWrite,
      cache_read_input_tokens: tokens.cacheRead,
      output_tokens: tokens.output,
      cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: tokens.cacheWrite },
    };
    const model = this.session.model ?? USUAL_MODEL;
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [block], usage };
    this.kit.tick();
    this.line('assistant', { message, requestId: `req_${id}` });
  }

  private user(fields: JsonObject): void {
    this.response = undefined;
    this.line('user', fields);
  }

  private line(type: string, fields: JsonObject): void {
    const { id, cwd, branch } = this.session;
    const uuid = this.kit.uuid();
    this.lines.push({
      parentUuid: this.parentUuid,
      isSidechain: this.agentId !== undefined,
      agentId: this.agentId,
      type,
      ...fields,
      uuid,
      timestamp: this.timestamp(),
      entrypoint: this.entrypoint,
      cwd,
      sessionId: id,
      version: VERSION,
      gitBranch: branch,
    });
    this.parentUuid = uuid;
  }

  private note(type: string, fields: JsonObject): void {
    this.lines.push({ type, ...fields, sessionId: this.session.id });
  }

  private timestamp(): string {
    return new Date(this.kit.now).toISOString();
  }

  private absolute(path: string): string {
    return posix.join(this.session.cwd, path);
  }
}
