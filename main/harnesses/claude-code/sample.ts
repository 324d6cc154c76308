import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asObject, parseJson } from '../../../shared/json.ts';
import { jsonLines } from '../common/sample-kit.ts';
import type { SampleSession, SampleWriter, WrittenSample } from '../sample.ts';
import { HISTORY_PART } from './layout.ts';
import { SampleTranscript } from './sample-transcript.ts';

/** Writes a session into the store under `home`, as the terminal (`cli`) or the desktop app would. */
export function writeSession(home: string, session: SampleSession, entrypoint: string): WrittenSample {
  const root = join(home, '.claude');
  const base = join(root, 'projects', session.cwd.replace(/[^a-zA-Z0-9]/g, '-'), session.id);
  const main = new SampleTranscript(session, entrypoint);
  for (const { transcript, meta } of main.subagents) {
    const path = join(base, 'subagents', `agent-${transcript.agentId}`);
    transcript.kit.writeFile(`${path}.jsonl`, jsonLines(transcript.lines));
    transcript.kit.writeFile(`${path}.meta.json`, JSON.stringify(meta));
  }
  main.kit.writeFile(`${base}.jsonl`, jsonLines(main.lines));
  if (entrypoint === 'cli') {
    const path = join(root, HISTORY_PART);
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
    const typed = main.history.map((entry) => JSON.stringify(entry));
    const kept = lines.filter((line) => typed.includes(line) || asObject(parseJson(line)).sessionId !== session.id);
    main.kit.writeFile(path, [...new Set([...kept, ...typed])].map((line) => `${line}\n`).join(''));
  }
  return { nativeId: session.id, usage: main.kit.usage };
}

export const sampleWriter: SampleWriter = {
  gaps: [],
  write: async (home, session) => writeSession(home, session, 'cli'),
};
