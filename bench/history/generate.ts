import { appendFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeSession } from '../../main/harnesses/claude-code/sample.ts';
import { SampleTranscript } from '../../main/harnesses/claude-code/sample-transcript.ts';
import { sampleWriter as codexWriter } from '../../main/harnesses/codex/sample.ts';
import { jsonLines } from '../../main/harnesses/common/sample-kit.ts';
import type { SampleSession, SampleStep } from '../../main/harnesses/sample.ts';
import { Words } from './words.ts';

/** Unlike the terminal, it keeps no shared list of prompts, which the sample writer would rewrite for each session. */
const ENTRYPOINT = 'sdk-ts';
const TURNS_PER_COMPACTION = 25;
const DAY_MS = 86_400_000;
const FIRST_DAY = Date.UTC(2026, 0, 5);

export function filesUnder(home: string): { path: string; size: number }[] {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path, size: statSync(path).size }));
}

function idOf(number: number): string {
  return `${number.toString(16).padStart(8, '0')}-0000-4000-a000-000000000000`;
}

function turn(words: Words, calls: number): SampleStep[] {
  const call = (): SampleStep[] => [
    { kind: 'reasoning', text: words.prose(25) },
    { kind: 'reply', text: words.prose(12) },
    {
      kind: 'shell',
      command: `grep -rn ${words.word()} lib/${words.word()}`,
      output: words.code(Math.ceil(400 ** words.random())),
      exitCode: Number(words.below(12) === 0),
    },
  ];
  const rule = words.below(8) === 0 ? `. Do not change lib/${words.word()}.ts.` : '';
  return [
    { kind: 'prompt', text: words.prose(10 + words.below(50)) + rule },
    ...Array.from({ length: calls }, call).flat(),
    { kind: 'reply', text: words.prose(100) },
  ];
}

function turns(words: Words, count: number): SampleStep[] {
  return Array.from({ length: count }, (_, index): SampleStep[] => [
    ...turn(words, 1 + words.below(14)),
    ...((index + 1) % TURNS_PER_COMPACTION === 0 ? [{ kind: 'compaction', summary: words.prose(800) } as const] : []),
  ]).flat();
}

function sessionOf(words: Words, number: number, steps: SampleStep[]): SampleSession {
  const startedAt = FIRST_DAY + words.below(330 * DAY_MS);
  return { id: idOf(number), cwd: `/home/dev/project${words.below(40)}`, branch: 'main', startedAt, steps };
}

async function write(home: string, number: number, session: SampleSession): Promise<void> {
  if (number % 3 === 2) await codexWriter.write(home, session);
  else writeSession(home, session, ENTRYPOINT);
}

/** Claude Code and Codex sessions, most of them short and a few very long. */
export async function writeHistory(home: string, bytes: number): Promise<void> {
  const words = new Words();
  const mostTurns = Math.min(300, Math.max(2, bytes / 2e6));
  mkdirSync(home, { recursive: true });
  for (let number = 0; filesUnder(home).reduce((sum, { size }) => sum + size, 0) < bytes; ) {
    for (const last = number + Math.ceil(bytes / 1e8); number < last; number++) {
      const count = Math.round(mostTurns ** (words.random() ** 2));
      await write(home, number, sessionOf(words, number, turns(words, count)));
    }
  }
}

/** Sessions of one short turn each, and one file that can never be read. */
export async function writeManySessions(home: string, count: number): Promise<void> {
  const words = new Words();
  for (let number = 0; number < count; number++) await write(home, number, sessionOf(words, number, turn(words, 0)));
  writeFileSync(transcriptPath(home, idOf(count)), Buffer.from('\ufeff{"type":"user"}\n', 'utf16le'));
}

function transcriptPath(home: string, id: string): string {
  const path = join(home, '.claude/projects/-home-dev-project0', `${id}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** One Claude Code session. Returns the way to append one line to it, a prompt. */
export function writeLongSession(home: string, bytes: number): (prompt: string) => void {
  const words = new Words();
  const sessionId = idOf(0);
  const path = transcriptPath(home, sessionId);
  let [stretches, now] = [0, FIRST_DAY];
  const stretch = (steps: SampleStep[]): SampleTranscript['lines'] => {
    const session = { id: idOf(++stretches), cwd: '/home/dev/project0', startedAt: now, steps };
    const transcript = new SampleTranscript(session, ENTRYPOINT);
    now = transcript.kit.now;
    // A second line without a parent would read as a rewind to the start.
    return transcript.lines.map((line) => ({ ...line, sessionId, parentUuid: line.parentUuid ?? session.id }));
  };
  do appendFileSync(path, jsonLines(stretch(turns(words, TURNS_PER_COMPACTION))));
  while (statSync(path).size < bytes);
  return (text) =>
    appendFileSync(path, jsonLines(stretch([{ kind: 'prompt', text }]).filter(({ type }) => type === 'user')));
}
