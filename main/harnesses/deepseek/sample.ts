import { createHash } from 'node:crypto';
import { join } from 'node:path';
import zstd from '@mongodb-js/zstd';
import type { JsonObject } from '../../../shared/json.ts';
import type { Tokens } from '../../../shared/usage.ts';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter } from '../sample.ts';
import { attachmentName } from './layout.ts';

const textBlocks = (text: string): JsonObject[] => [{ type: 'text', text }];

/** Writes a log of format 4, with a frame for each step. */
class SampleLog {
  private readonly root: string;
  private readonly session: SampleSession;
  private readonly kit: SampleKit;
  private readonly model: string;
  private readonly inContext: number[] = [];
  private readonly batch: JsonObject[] = [];
  private seq = 0;

  constructor(root: string, session: SampleSession) {
    this.root = root;
    this.session = session;
    this.kit = new SampleKit(session);
    this.model = session.model ?? 'deepseek-v4-flash';
  }

  async write(headerFields: JsonObject = {}): Promise<Tokens> {
    const { id, cwd, startedAt, title, steps } = this.session;
    const frames: Buffer[] = [];
    const flush = async (): Promise<void> => {
      if (this.batch.length > 0) frames.push(await zstd.compress(Buffer.from(jsonLines(this.batch.splice(0)))));
    };
    this.batch.push({ type: 'session', version: 4, id, createdAt: startedAt, cwd, isSeeded: false, ...headerFields });
    await flush();
    if (title) this.log('session/title', { title, source: { kind: 'user' } });
    for (const step of steps) {
      this.kit.tick();
      await this.take(step);
      await flush();
    }
    const project = `--${cwd
      .split(/[\\/:]+/)
      .filter(Boolean)
      .join('-')}--`;
    this.kit.writeFile(join(this.root, 'sessions', project, id, 'session.v4.jsonl.zstd'), Buffer.concat(frames));
    return { ...this.kit.usage, cacheWrite: null };
  }

  private async take(step: SampleStep): Promise<void> {
    switch (step.kind) {
      case 'prompt': {
        const content = [...textBlocks(step.text), ...(step.pngBase64 ? [this.attach(step.pngBase64)] : [])];
        return this.send('user/message', { id: this.kit.uuid(), role: 'user', source: { kind: 'user' }, content });
      }
      case 'reply':
      case 'reasoning':
        return this.respond({ type: step.kind === 'reply' ? 'text' : 'reasoning', text: step.text });
      case 'read': {
        const lines = step.content
          .replace(/\n$/, '')
          .split('\n')
          .map((text, at) => ({ number: at + 1, text }));
        const listing = lines.map(({ number, text }) => `${number}: ${text}`).join('\n');
        return this.call('read', { file_path: step.path }, listing, { offset: 1, lines, totalLines: lines.length });
      }
      case 'edit':
        if (step.before === '') return this.call('write', { file_path: step.path, content: step.after }, 'Created.');
        return this.call('edit', { file_path: step.path, old_string: step.before, new_string: step.after }, 'Updated.');
      case 'shell': {
        const ending = step.exitCode ? `\n[exit code: ${step.exitCode}]` : '';
        return this.call('bash', { command: step.command }, step.output + ending);
      }
      case 'todos': {
        const todos = step.todos.map(({ text, status }) => ({ content: text, status }));
        return this.call('todo_write', { todos }, 'Updated.');
      }
      case 'compaction':
        return this.compact(step.summary);
      case 'subagent': {
        const { cwd, model, id } = this.session;
        const steps = [{ kind: 'prompt', text: step.task } as const, ...step.steps];
        const child = new SampleLog(this.root, { id: this.kit.uuid(), cwd, model, startedAt: this.kit.now, steps });
        await child.write({ origin: 'subagent', parentSession: id });
        const answer = step.steps.findLast((own) => own.kind === 'reply')?.text ?? '';
        return this.call('subagent', { description: step.task, prompt: step.task }, answer);
      }
      case 'rewind':
    }
  }

  private attach(pngBase64: string): JsonObject {
    const bytes = Buffer.from(pngBase64, 'base64');
    const hash = createHash('sha256').update(bytes).digest('hex');
    this.kit.writeFile(join(this.root, attachmentName(hash)), bytes);
    return { type: 'image', attachment: { attachmentId: `sha256:${hash}`, mediaType: 'image/png' } };
  }

  private compact(text: string): void {
    const [compactionId, summary, shadowedSeqs] = [this.kit.uuid(), textBlocks(text), this.inContext.splice(0)];
    this.log('compaction/start', { compactionId, turn: null });
    this.log('compaction/summary', { compactionId, summary, shadowedSeqs, model: this.model, usage: this.usage() });
    const source = { kind: 'compact-checkpoint', compactionId };
    this.send('user/message', { id: this.kit.uuid(), role: 'user', source, content: summary });
    this.log('compaction/end', { compactionId, turn: null });
    this.kit.compact();
  }

  private call(name: string, input: JsonObject, output: string, meta?: JsonObject): void {
    const [callId, call] = [`call_${this.kit.hex(20)}`, { name, arguments: JSON.stringify(input) }];
    this.respond({ type: 'tool-call', id: callId, ...call });
    this.log('tool/call', { callId, ...call });
    this.kit.tick(1500);
    const message = { role: 'tool', source: { kind: 'tool', callId }, content: textBlocks(output), isError: false };
    this.send('tool/result', { message, meta });
  }

  private respond(block: JsonObject): void {
    const source = { kind: 'model', provider: 'deepseek-official', model: this.model };
    const message = { id: this.kit.uuid(), role: 'assistant', source, content: [block] };
    this.send('assistant/message', { message, usage: this.usage() });
  }

  private usage(): JsonObject {
    const { input, output, cacheRead } = this.kit.request(false);
    return { inputTokens: input, outputTokens: output, cacheReadTokens: cacheRead };
  }

  private send(type: string, data: JsonObject): void {
    this.inContext.push(this.seq);
    this.log(type, data);
  }

  private log(type: string, data: JsonObject): void {
    this.batch.push({ type, seq: this.seq++, time: this.kit.now, data });
  }
}

export const sampleWriter: SampleWriter = {
  gaps: ['rewind'],
  async write(home, session) {
    const id = `session-${session.id}`;
    return { nativeId: id, usage: await new SampleLog(join(home, '.dsh'), { ...session, id }).write() };
  },
};
