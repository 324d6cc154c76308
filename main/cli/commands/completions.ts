import type { Command } from 'commander';
import { bashCompletions } from '../completions/bash.ts';
import { fishCompletions } from '../completions/fish.ts';
import { programOutline } from '../completions/outline.ts';
import { zshCompletions } from '../completions/zsh.ts';
import { write } from '../output.ts';

const SCRIPTS = { bash: bashCompletions, zsh: zshCompletions, fish: fishCompletions };

export function run(program: Command, shell: keyof typeof SCRIPTS): Promise<void> {
  return write(SCRIPTS[shell](programOutline(program)));
}
