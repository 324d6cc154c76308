import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { baseName } from '../../../shared/text.ts';
import { addTokens, type Tokens } from '../../../shared/usage.ts';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter, WrittenSample } from '../sample.ts';
import { HISTORY_FILE } from './discover.ts';

const REASONING_TAG = 'thinking-content-7bbeb8e1441453ad999a0bbba8a46d4b';
const YES = "(Y)es/(N)o/(D)on't ask again [Yes]: y";

export const sampleWriter: SampleWriter = {
  gaps: ['todos', 'compaction', 'subagent', 'rewind', 'images', 'titles', 'outcomes', 'exitCodes', 'editCalls'],
  write,
};

async function write(home: string, session: SampleSession): Promise<WrittenSample> {
  const run = new SampleRun(session);
  for (const step of session.steps) run.take(step);
  const path = join(home, 'projects', baseName(session.cwd), HISTORY_FILE);
  const earlier = existsSync(path) ? readFileSync(path, 'utf8').split(/(?=\n# aider chat started at )/) : [];
  const others = earlier.filter((text) => !text.startsWith(run.heading));
  run.kit.writeFile(path, [...others, run.text].sort().join(''));
  return { nativeId: null, usage: run.usage };
}

function notices(...lines: string[]): string {
  return lines.map((line) => `> ${line}  \n`).join('');
}

class SampleRun {
  readonly kit: SampleKit;
  readonly heading: string;
  text: string;
  usage: Tokens | null = null;
  private reasoning = '';

  constructor(session: SampleSession) {
    const model = session.model ?? 'claude-sonnet-4-5';
    const local = new Date(session.startedAt - new Date(session.startedAt).getTimezoneOffset() * 60_000);
    this.kit = new SampleKit(session);
    this.heading = `\n# aider chat started at ${local.toISOString().slice(0, 19).replace('T', ' ')}\n\n`;
    this.text = this.heading + notices('aider', 'Aider v0.86.2', `Model: ${model} with diff edit format`);
  }

  take(step: SampleStep): void {
    this.kit.tick();
    if (step.kind === 'prompt') this.text += `\n#### ${step.text.split('\n').join('  \n#### ')}  \n`;
    else if (step.kind === 'reasoning')
      this.reasoning = `<${REASONING_TAG}>\n\n${step.text}\n\n</${REASONING_TAG}>\n\n`;
    else if (step.kind === 'reply') this.say(step.text);
    else if (step.kind === 'read') this.text += notices(step.path, `Add file to the chat? ${YES}`);
    else if (step.kind === 'shell') {
      this.text += notices(step.command, `Run shell command? ${YES}`, `Running ${step.command}`);
    } else if (step.kind === 'edit') {
      const block = ['<<<<<<< SEARCH', step.before, '=======', step.after, '>>>>>>> REPLACE'];
      this.say([step.path, '```', ...block, '```'].join('\n'));
      this.text += notices(`Applied edit to ${step.path}`);
    }
  }

  private say(message: string): void {
    const { input, output, cacheRead } = this.kit.request(false);
    const thousands = Math.round((input + cacheRead) / 1000);
    const tokens = { input: thousands * 1000, output, cacheRead: null, cacheWrite: null };
    this.usage = this.usage ? addTokens(this.usage, tokens) : tokens;
    this.text += `\n${this.reasoning}${message}\n\n${notices(`Tokens: ${thousands}k sent, ${output} received.`)}`;
    this.reasoning = '';
  }
}
