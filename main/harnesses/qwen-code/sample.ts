import { join } from 'node:path';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import { ACKNOWLEDGEMENT } from '../gemini-cli/parts.ts';
import { promptParts, type SampleCall, sampleCall } from '../gemini-cli/sample-tools.ts';
import type { SampleSession, SampleStep, SampleWriter } from '../sample.ts';
import { AGENT_META_SUFFIX } from './layout.ts';

class SampleTranscript {
  readonly kit: SampleKit;
  readonly lines: object[] = [];
  readonly agents: { agentId: string; meta: object; transcript: SampleTranscript }[] = [];
  private readonly session: SampleSession;
  private readonly agentId: string | undefined;
  private readonly model: string;
  private readonly turnParents: (string | null)[] = [];
  private last: string | null = null;

  constructor(session: SampleSession, agentId?: string) {
    this.session = session;
    this.agentId = agentId;
    this.model = session.model ?? 'qwen3-coder-plus';
    this.kit = new SampleKit({ ...session, id: agentId ?? session.id });
    for (const [index, step] of session.steps.entries()) {
      this.take(step);
      if (index === 0 && session.title) this.system('custom_title', { customTitle: session.title });
    }
  }

  private take(step: SampleStep): void {
    if (step.kind === 'prompt') {
      this.turnParents.push(this.last);
      this.line('user', { message: { role: 'user', parts: promptParts(step) } });
    } else if (step.kind === 'reply') this.respond({ text: step.text });
    else if (step.kind === 'reasoning') this.respond({ text: step.text, thought: true });
    else if (step.kind === 'compaction') this.compress(step.summary);
    else if (step.kind === 'subagent') this.delegate(step);
    else if (step.kind === 'rewind') {
      this.last = this.turnParents.pop() ?? null;
      this.system('rewind', {});
    } else if (step.kind === 'todos') {
      const todos = step.todos.map(({ text, status }, index) => ({ id: String(index + 1), content: text, status }));
      this.call({ name: 'todo_write', args: { todos }, output: 'The todo list was updated.' });
    } else this.call(sampleCall(step, this.session.cwd, 'edit'));
  }

  private line(type: string, fields: object): void {
    const { id: sessionId, cwd, branch: gitBranch } = this.session;
    const [uuid, timestamp] = [this.kit.uuid(), new Date(this.kit.tick(3000)).toISOString()];
    const agent = this.agentId && { agentId: this.agentId, isSidechain: true };
    const envelope = { uuid, parentUuid: this.last, sessionId, timestamp, type, cwd, version: '0.24.4', gitBranch };
    this.lines.push({ ...envelope, ...agent, ...fields });
    this.last = uuid;
  }

  private system(subtype: string, systemPayload: object): void {
    this.line('system', { subtype, systemPayload });
  }

  private respond(part: object): void {
    const { input, output, cacheRead } = this.kit.request(false);
    const prompt = input + cacheRead;
    const uiEvent = {
      'event.name': 'qwen-code.api_response',
      model: this.model,
      input_token_count: prompt,
      output_token_count: output,
      cached_content_token_count: cacheRead,
      total_token_count: prompt + output,
      prompt_id: `${this.session.id}########${this.turnParents.length}`,
    };
    const usageMetadata = {
      promptTokenCount: prompt,
      candidatesTokenCount: output,
      cachedContentTokenCount: cacheRead,
      totalTokenCount: prompt + output,
    };
    if (!this.agentId) this.system('ui_telemetry', { uiEvent });
    const ownFields = this.agentId ? {} : { model: this.model, contextWindowSize: 1_000_000 };
    this.line('assistant', { message: { role: 'model', parts: [part] }, usageMetadata, ...ownFields });
  }

  private call({ name, args, output, display }: SampleCall): string {
    const id = `call_${this.kit.hex(12)}`;
    this.respond({ functionCall: { id, name, args } });
    this.line('tool_result', {
      message: { role: 'user', parts: [{ functionResponse: { id, name, response: { output } } }] },
      toolCallResult: { callId: id, status: 'success', resultDisplay: display },
    });
    return id;
  }

  private delegate({ task, steps }: SampleStep & { kind: 'subagent' }): void {
    const startedAt = this.kit.now;
    const args = { description: task, prompt: task, subagent_type: 'general-purpose' };
    const toolUseId = this.call({ name: 'agent', args, output: 'The agent has finished.' });
    const agentId = `general-purpose-${toolUseId}`;
    const own: readonly SampleStep[] = [{ kind: 'prompt', text: task }, ...steps];
    const transcript = new SampleTranscript({ ...this.session, title: undefined, startedAt, steps: own }, agentId);
    const meta = { agentId, toolUseId, parentAgentId: this.agentId ?? null, persistedCliFlags: { model: this.model } };
    this.agents.push({ agentId, meta, transcript }, ...transcript.agents);
  }

  private compress(summary: string): void {
    const { before, after } = this.kit.compact();
    this.system('chat_compression', {
      info: { originalTokenCount: before, newTokenCount: after, compressionStatus: 1, triggerReason: 'manual' },
      compressedHistory: [
        { role: 'user', parts: [{ text: summary }] },
        { role: 'model', parts: [{ text: ACKNOWLEDGEMENT }] },
      ],
    });
  }
}

export const sampleWriter: SampleWriter = {
  gaps: [],
  async write(home, session) {
    const project = join(home, '.qwen', 'projects', session.cwd.replace(/[^a-zA-Z0-9]/g, '-'));
    const { kit, lines, agents } = new SampleTranscript(session);
    for (const { agentId, meta, transcript } of agents) {
      const base = join(project, 'subagents', session.id, `agent-${agentId}`);
      transcript.kit.writeFile(base + AGENT_META_SUFFIX, JSON.stringify(meta));
      transcript.kit.writeFile(`${base}.jsonl`, jsonLines(transcript.lines));
    }
    kit.writeFile(join(project, 'chats', `${session.id}.jsonl`), jsonLines(lines));
    return { nativeId: session.id, usage: { ...kit.usage, cacheWrite: null } };
  },
};
