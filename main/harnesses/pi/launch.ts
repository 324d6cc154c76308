import type { Command } from '../../../shared/harnesses.ts';

/** A leading space keeps a prompt from being read as an option, a file to attach or a subcommand. */
export function launchWith(program: string, prompt: string): Command {
  return [program, /^[-@]|^\S*$/.test(prompt) ? ` ${prompt}` : prompt];
}
