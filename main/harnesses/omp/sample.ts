import { join } from 'node:path';
import { jsonLines } from '../common/sample-kit.ts';
import { projectFolderName, sessionFileName } from '../pi/layout.ts';
import { lastReply, piCall, type SampleCall, SampleLog, type ToolStep } from '../pi/sample-log.ts';
import type { SampleWriter } from '../sample.ts';

const SLOT_BYTES = 256;

function titleSlot({ session }: SampleLog): object {
  const slot = { type: 'title', v: 1, title: session.title ?? '', updatedAt: new Date(session.startedAt), pad: '' };
  return { ...slot, pad: ' '.repeat(Math.max(0, SLOT_BYTES - Buffer.byteLength(jsonLines([slot])))) };
}

function ompCall(step: ToolStep): SampleCall | undefined {
  if (step.kind === 'todos') {
    const tasks = step.todos.map(({ text, status }) => ({ content: text, status }));
    const input = { op: 'init', list: [{ phase: 'Plan', items: step.todos.map(({ text }) => text) }] };
    return { name: 'todo', input, text: 'Updated.', details: { phases: [{ name: 'Plan', tasks }] } };
  }
  const call = piCall(step);
  if (call && step.kind === 'read') {
    const lines = step.content.replace(/\n$/, '').split('\n');
    const details = { totalLines: lines.length, displayContent: { text: lines.join('\n'), startLine: 1 } };
    return { ...call, text: lines.map((line, at) => `${at + 1}:${line}`).join('\n'), details };
  }
  return call && step.kind === 'shell' && call.isError ? { ...call, details: { exitCode: step.exitCode } } : call;
}

export const sampleWriter: SampleWriter = {
  gaps: [],
  async write(home, session) {
    const folder = join(home, '.omp', 'agent', 'sessions', projectFolderName(session.cwd));
    const paths = new Map<SampleLog, string>();
    const write = (log: SampleLog, path: string, parentSession?: string): void => {
      paths.set(log, path);
      log.append('model_change', { model: `anthropic/${log.model}` });
      log.play();
      log.kit.writeFile(path, jsonLines([titleSlot(log), log.header({ parentSession }), ...log.entries]));
    };
    const log = new SampleLog(session, (step, parent) => {
      if (step.kind !== 'subagent') return ompCall(step);
      const [name, parentPath = ''] = [`Helper${paths.size}`, paths.get(parent)];
      const child = parent.child(`Complete assignment thoroughly:\n\n${step.task}`, step.steps);
      write(child, join(parentPath.replace(/\.jsonl$/, ''), `${name}.jsonl`), parentPath);
      const input = { tasks: [{ name, agent: 'task', task: step.task }] };
      return { name: 'task', input, text: lastReply(step.steps), details: { results: [{ id: name }] } };
    });
    write(log, join(folder, sessionFileName(session.id, session.startedAt)));
    return { nativeId: session.id, usage: log.kit.usage };
  },
};
