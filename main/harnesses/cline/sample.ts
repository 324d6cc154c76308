import { join } from 'node:path';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter, WrittenSample } from '../sample.ts';
import { COMPACTION, MESSAGES } from './discover.ts';

/** Writes session folders, which have no todo tool and lose what a rewind undid. */
export const sampleWriter: SampleWriter = { gaps: ['todos', 'rewind'], write };

async function write(home: string, session: SampleSession): Promise<WrittenSample> {
  const id = `${session.startedAt}_${session.id.slice(0, 5)}`;
  const folder = join(home, '.cline', 'data', 'sessions', id);
  const lead = new SampleAgent(folder, id, session);
  const manifest = {
    version: 1,
    session_id: id,
    source: 'cli',
    started_at: new Date(session.startedAt).toISOString(),
    cwd: session.cwd,
    metadata: { title: session.title, git: { branch: session.branch } },
  };
  lead.save(id + MESSAGES, { agent: 'lead', sessionId: id });
  lead.kit.writeFile(join(folder, `${id}.json`), JSON.stringify(manifest));
  if (lead.compaction) lead.kit.writeFile(join(folder, id + COMPACTION), JSON.stringify(lead.compaction));
  return { nativeId: id, usage: lead.kit.usage };
}

class SampleAgent {
  readonly kit: SampleKit;
  /** Each compaction overwrites the one before. */
  compaction: object | undefined;
  private readonly folder: string;
  private readonly id: string;
  private readonly session: SampleSession;
  private readonly messages: object[] = [];

  constructor(folder: string, id: string, session: SampleSession, task?: string) {
    this.kit = new SampleKit(session);
    this.folder = folder;
    this.id = id;
    this.session = session;
    if (task !== undefined) this.add('user', [{ type: 'text', text: task }]);
    for (const step of session.steps) this.take(step);
  }

  save(name: string, header: object): void {
    this.kit.writeFile(join(this.folder, name), JSON.stringify({ version: 1, ...header, messages: this.messages }));
  }

  private take(step: SampleStep): void {
    if (step.kind === 'prompt') {
      const image = step.pngBase64 ? [{ type: 'image', data: step.pngBase64, mediaType: 'image/png' }] : [];
      this.add('user', [{ type: 'text', text: `<user_input mode="act">${step.text}</user_input>` }, ...image]);
    } else if (step.kind === 'reasoning') this.answer({ type: 'thinking', thinking: step.text });
    else if (step.kind === 'reply') this.answer({ type: 'text', text: step.text });
    else if (step.kind === 'read') {
      const lines = step.content.split('\n').map((line, index) => `${index + 1} | ${line}`);
      this.call('read_files', { files: [{ path: step.path }] }, [{ result: lines.join('\n'), success: true }]);
    } else if (step.kind === 'edit') {
      const result = JSON.stringify({ result: `Edited ${step.path}`, success: true });
      this.call('editor', { path: step.path, old_text: step.before, new_text: step.after }, result);
    } else if (step.kind === 'shell') {
      const error = step.exitCode ? `Command exited with code ${step.exitCode}` : undefined;
      this.call('run_commands', { commands: [step.command] }, [{ result: step.output, success: !error, error }]);
    } else if (step.kind === 'subagent') this.delegate(step.task, step.steps);
    else if (step.kind === 'compaction') this.compact(step.summary);
  }

  private add(role: string, content: readonly object[], fields: object = {}): void {
    this.messages.push({ id: `msg_${this.kit.hex(8)}`, role, content, ts: this.kit.tick(), ...fields });
  }

  private answer(block: object): void {
    const {
      input,
      output: outputTokens,
      cacheRead: cacheReadTokens,
      cacheWrite: cacheWriteTokens,
    } = this.kit.request();
    this.add('assistant', [block], {
      modelInfo: { id: this.session.model ?? 'claude-sonnet-4-5', provider: 'anthropic' },
      metrics: {
        inputTokens: input + cacheReadTokens + cacheWriteTokens,
        outputTokens,
        cacheReadTokens,
        cacheWriteTokens,
      },
    });
  }

  private call(name: string, input: object, content: unknown): void {
    const id = `toolu_${this.kit.hex(12)}`;
    this.answer({ type: 'tool_use', id, name, input });
    this.add('user', [{ type: 'tool_result', tool_use_id: id, name, content }]);
  }

  private delegate(task: string, steps: readonly SampleStep[]): void {
    const name = `agent_${this.kit.uuid()}`;
    const sessionId = `${this.id}__${name}`;
    const child = new SampleAgent(
      this.folder,
      sessionId,
      { ...this.session, id: name, startedAt: this.kit.now, steps },
      task,
    );
    child.save(name + MESSAGES, { agent: 'subagent', sessionId, origin: { parentThreadId: this.id } });
    const text = steps.findLast((step) => step.kind === 'reply')?.text;
    this.call('spawn_agent', { task }, JSON.stringify({ text, finishReason: 'completed' }));
  }

  private compact(summary: string): void {
    const tokensBefore = this.kit.compact().before;
    const metadata = { kind: 'compaction_summary', summary, tokensBefore, generatedAt: this.kit.tick() };
    const message = { role: 'user', content: [{ type: 'text', text: `Context summary:\n\n${summary}` }], metadata };
    this.compaction = { version: 1, source_message_count: this.messages.length, messages: [message] };
  }
}
