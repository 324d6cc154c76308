import { UsageError } from '../../shared/errors.ts';
import { aider } from './aider/index.ts';
import { antigravity } from './antigravity/index.ts';
import { claudeCode } from './claude-code/index.ts';
import { claudeDesktop } from './claude-desktop/index.ts';
import { cline } from './cline/index.ts';
import { codex } from './codex/index.ts';
import { copilotCli } from './copilot-cli/index.ts';
import { cursor } from './cursor/index.ts';
import { cursorCli } from './cursor-cli/index.ts';
import { deepseek } from './deepseek/index.ts';
import { geminiCli } from './gemini-cli/index.ts';
import type { Harness } from './harness.ts';
import { hermes } from './hermes/index.ts';
import { kimiCode } from './kimi-code/index.ts';
import { omp } from './omp/index.ts';
import { openclaw } from './openclaw/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import { qwenCode } from './qwen-code/index.ts';

export const HARNESSES: readonly Harness[] = [
  claudeCode,
  claudeDesktop,
  codex,
  geminiCli,
  opencode,
  copilotCli,
  cursor,
  cursorCli,
  cline,
  aider,
  pi,
  omp,
  openclaw,
  kimiCode,
  qwenCode,
  deepseek,
  hermes,
  antigravity,
];

export function findHarness(name: string): Harness | undefined {
  return HARNESSES.find((harness) => harness.id === name || harness.aliases?.includes(name));
}

export function harnessNamed(name: string): Harness {
  const harness = findHarness(name);
  if (harness) return harness;
  throw new UsageError(`Unknown harness "${name}". Known: ${HARNESSES.map(({ id }) => id).join(', ')}.`);
}
