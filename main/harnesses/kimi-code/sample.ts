import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { baseName } from '../../../shared/text.ts';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter, WrittenSample } from '../sample.ts';
import { MAIN_AGENT } from './discover.ts';

export const sampleWriter: SampleWriter = { gaps: [], write };

async function write(home: string, session: SampleSession): Promise<WrittenSample> {
  const id = `session_${session.id}`;
  const bucket = `wd_${baseName(session.cwd)}_${createHash('sha256').update(session.cwd).digest('hex').slice(0, 12)}`;
  const folder = join(home, '.kimi-code', 'sessions', bucket, id);
  const log = new SampleLog(folder, MAIN_AGENT, session);
  const { cwd, title, startedAt: createdAt } = session;
  const state = { id, version: 2, cwd, title, isCustomTitle: title !== undefined, createdAt, updatedAt: log.kit.now };
  log.kit.writeFile(join(folder, 'state.json'), JSON.stringify(state));
  return { nativeId: id, usage: log.kit.usage };
}

/** Writes one agent's log, and those of its subagents. */
class SampleLog {
  readonly kit: SampleKit;
  private readonly folder: string;
  private readonly name: string;
  private readonly session: SampleSession;
  private readonly model: string;
  private readonly lines: unknown[];
  private prompts = 0;
  private children = 0;

  constructor(folder: string, name: string, session: SampleSession) {
    this.kit = new SampleKit(session);
    this.folder = folder;
    this.name = name;
    this.session = session;
    this.model = session.model ?? 'kimi-k2.5';
    this.lines = [{ type: 'metadata', protocol_version: '1.5', created_at: session.startedAt }];
    for (const step of session.steps) this.take(step);
    this.kit.writeFile(join(folder, 'agents', name, 'wire.jsonl'), jsonLines(this.lines));
  }

  private take(step: SampleStep): void {
    this.kit.tick();
    switch (step.kind) {
      case 'prompt':
        this.prompt(step.text, step.pngBase64);
        break;
      case 'reasoning':
        this.step({ type: 'content.part', part: { type: 'think', think: step.text } });
        break;
      case 'reply':
        this.step({ type: 'content.part', part: { type: 'text', text: step.text } });
        break;
      case 'read': {
        const numbered = step.content.split('\n').map((line, index) => `${index + 1}\t${line}`);
        const note = '<system>End of file reached.</system>';
        this.call('Read', { path: step.path }, { output: numbered.join('\n'), note });
        break;
      }
      case 'edit': {
        const args = { path: step.path, old_string: step.before, new_string: step.after };
        this.call('Edit', args, { output: `Replaced 1 occurrence in ${step.path}` });
        break;
      }
      case 'shell': {
        const failure = { output: `${step.output}\nCommand failed with exit code: ${step.exitCode}.`, isError: true };
        this.call('Bash', { command: step.command }, step.exitCode ? failure : { output: step.output });
        break;
      }
      case 'todos': {
        const todos = step.todos.map(({ text, status }) => ({ title: text, status }));
        this.call('TodoList', { todos }, { output: 'Todo list updated.' });
        break;
      }
      case 'subagent':
        this.delegate(step.task, step.steps);
        break;
      case 'compaction':
        this.compact(step.summary);
        break;
      case 'rewind':
        this.prompts--;
        this.add('context.undo', { count: 1 });
        break;
    }
  }

  private add(type: string, fields: object): void {
    this.lines.push({ type, agentId: this.name, ...fields, time: this.kit.now });
  }

  private prompt(text: string, png: string | undefined): void {
    const image = png ? [{ type: 'image_url', imageUrl: { url: `data:image/png;base64,${png}` } }] : [];
    const input = [{ type: 'text', text }, ...image];
    const origin = this.name === MAIN_AGENT ? { kind: 'user' } : { kind: 'system_trigger', name: 'subagent' };
    const id = `msg_${this.kit.hex(26)}`;
    this.prompts++;
    this.add('turn.prompt', { input, origin, promptId: id });
    this.add('context.append_message', { message: { role: 'user', content: input, id, toolCalls: [], origin } });
  }

  private request(usageScope: string): void {
    const { input, output, cacheRead, cacheWrite } = this.kit.request(false);
    const usage = { inputOther: input, output, inputCacheRead: cacheRead, inputCacheCreation: cacheWrite };
    this.add('llm.request', { model: this.model, modelAlias: `moonshot/${this.model}` });
    this.add('usage.record', { model: `moonshot/${this.model}`, usage, usageScope });
  }

  private step(...events: object[]): void {
    this.add('context.append_loop_event', { event: { type: 'step.begin' } });
    this.request('turn');
    for (const event of [...events, { type: 'step.end' }]) this.add('context.append_loop_event', { event });
  }

  private call(name: string, args: object, result: object): void {
    const toolCallId = `call_${this.kit.hex(12)}`;
    this.step({ type: 'tool.call', toolCallId, name, args }, { type: 'tool.result', toolCallId, result });
  }

  private delegate(task: string, steps: readonly SampleStep[]): void {
    const name = `${this.name === MAIN_AGENT ? 'agent' : this.name}-${this.children++}`;
    const own: SampleStep[] = [{ kind: 'prompt', text: task }, ...steps];
    new SampleLog(this.folder, name, { ...this.session, id: this.kit.uuid(), startedAt: this.kit.now, steps: own });
    const answer = steps.findLast((step) => step.kind === 'reply')?.text ?? '';
    const output = `agent_id: ${name}\nstatus: completed\n\n[summary]\n${answer}`;
    this.call('Agent', { description: task, prompt: task }, { output });
  }

  private compact(summary: string): void {
    this.add('full_compaction.begin', { source: 'auto' });
    this.request('session');
    const { before: tokensBefore, after: tokensAfter } = this.kit.compact();
    this.add('context.apply_compaction', { summary, tokensBefore, tokensAfter, keptUserMessageCount: this.prompts });
    this.add('full_compaction.complete', {});
  }
}
