import { join } from 'node:path';
import { baseName } from '../../../shared/text.ts';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter } from '../sample.ts';
import { ACKNOWLEDGEMENT } from './parts.ts';
import { hashOfProject } from './project-hash.ts';
import { promptParts, type SampleCall, sampleCall } from './sample-tools.ts';

class SampleChat {
  readonly kit: SampleKit;
  readonly session: SampleSession;
  readonly lines: object[] = [];
  readonly children: SampleChat[] = [];
  private context: string[] = [];
  private readonly prompts: string[] = [];

  constructor(session: SampleSession, kind: 'main' | 'subagent') {
    this.session = session;
    this.kit = new SampleKit(session);
    const startTime = new Date(session.startedAt).toISOString();
    const projectHash = hashOfProject(session.cwd);
    this.lines.push({ sessionId: session.id, projectHash, startTime, lastUpdated: startTime, kind });
    if (session.title) this.lines.push({ $set: { summary: session.title } });
    for (const step of session.steps) this.take(step);
  }

  private take(step: SampleStep): void {
    if (step.kind === 'prompt') this.prompts.push(this.message('user', { content: promptParts(step) }).id);
    else if (step.kind === 'reply') this.respond({ content: step.text });
    else if (step.kind === 'reasoning') this.respond({ thoughts: [{ subject: '', description: step.text }] });
    else if (step.kind === 'rewind') this.lines.push({ $rewindTo: this.prompts.pop() });
    else if (step.kind === 'compaction') this.compress(step.summary);
    else if (step.kind === 'subagent') this.delegate(step);
    else if (step.kind === 'todos') {
      const todos = step.todos.map(({ text, status }) => ({ description: text, status }));
      this.call({ name: 'write_todos', args: { todos }, output: 'The todo list was updated.' });
    } else this.call(sampleCall(step, this.session.cwd, 'replace'));
  }

  private message(type: string, fields: object): { id: string } {
    const message = { id: this.kit.uuid(), timestamp: new Date(this.kit.tick()).toISOString(), type, ...fields };
    this.lines.push(message);
    this.context.push(message.id);
    return message;
  }

  private respond(fields: object): object {
    const { input, output, cacheRead: cached } = this.kit.request(false);
    const tokens = { input: input + cached, output, cached, thoughts: 0, tool: 0, total: input + cached + output };
    return this.message('gemini', { content: '', tokens, model: this.session.model ?? 'gemini-2.5-pro', ...fields });
  }

  private call({ name, args, output, display }: SampleCall, agentId?: string): void {
    const call = { id: `${name}_${this.kit.hex(12)}`, name, args };
    const result = [{ functionResponse: { id: call.id, name, response: { output } } }];
    const response = this.respond({ toolCalls: [{ ...call, status: 'scheduled' }] });
    this.lines.push({
      ...response,
      toolCalls: [{ ...call, status: 'success', result, resultDisplay: display, agentId }],
    });
    this.message('user', { content: result });
  }

  private delegate({ task, steps }: SampleStep & { kind: 'subagent' }): void {
    const own = { id: this.kit.uuid(), title: undefined, startedAt: this.kit.now };
    const child = new SampleChat(
      { ...this.session, ...own, steps: [{ kind: 'prompt', text: task }, ...steps] },
      'subagent',
    );
    this.children.push(child);
    const args = { agent_name: 'generalist', prompt: task };
    this.call({ name: 'invoke_agent', args, output: "Subagent 'generalist' finished." }, own.id);
  }

  private compress(summary: string): void {
    const removeIds = this.context;
    this.context = [];
    this.kit.compact();
    this.lines.push({ $set: { sessionId: this.session.id } });
    this.message('user', { content: [{ text: summary }] });
    this.message('gemini', { content: [{ text: ACKNOWLEDGEMENT }] });
    this.lines.push({ $patch: { removeIds } });
    this.message('info', { content: '' });
  }
}

function writeChat(chats: string, name: string, chat: SampleChat): void {
  chat.kit.writeFile(join(chats, `${name}.jsonl`), jsonLines(chat.lines));
  for (const child of chat.children) writeChat(chats, join(chat.session.id, child.session.id), child);
}

export const sampleWriter: SampleWriter = {
  gaps: [],
  async write(home, session) {
    const project = join(home, '.gemini', 'tmp', `${baseName(session.cwd)}-${hashOfProject(session.cwd).slice(0, 4)}`);
    const chat = new SampleChat(session, 'main');
    const minute = new Date(session.startedAt).toISOString().slice(0, 16).replace(':', '-');
    chat.kit.writeFile(join(project, '.project_root'), session.cwd);
    writeChat(join(project, 'chats'), `session-${minute}-${session.id.slice(0, 8)}`, chat);
    return { nativeId: session.id, usage: { ...chat.kit.usage, cacheWrite: null } };
  },
};
