import { join } from 'node:path';
import { jsonLines } from '../common/sample-kit.ts';
import type { SampleWriter } from '../sample.ts';
import { projectFolderName, sessionFileName } from './layout.ts';
import { lastReply, piCall, type SampleCall, SampleLog, type ToolStep } from './sample-log.ts';

function tools(step: ToolStep, log: SampleLog): SampleCall | undefined {
  if (step.kind !== 'subagent') return piCall(step);
  const { task, steps } = step;
  const child = log.child(`Task: ${task}`, steps).play();
  const messages = child.entries.flatMap(({ message }) => message ?? []);
  const details = { mode: 'single', results: [{ agent: 'scout', task, exitCode: 0, messages }] };
  return { name: 'subagent', input: { agent: 'scout', task }, text: lastReply(steps), details };
}

export const sampleWriter: SampleWriter = {
  gaps: ['todos'],
  async write(home, session) {
    const log = new SampleLog(session, tools);
    log.append('model_change', { provider: 'anthropic', modelId: log.model });
    if (session.title) log.append('session_info', { name: session.title });
    log.play();
    const folder = join(home, '.pi', 'agent', 'sessions', projectFolderName(session.cwd));
    const path = join(folder, sessionFileName(session.id, session.startedAt));
    log.kit.writeFile(path, jsonLines([log.header(), ...log.entries]));
    return { nativeId: session.id, usage: log.kit.usage };
  },
};
