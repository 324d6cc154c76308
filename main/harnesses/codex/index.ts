import type { Command } from '../../../shared/harnesses.ts';
import type { Harness, Variables } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots, watched } from './discover.ts';

export const codex: Harness = {
  id: 'codex',
  name: 'Codex',
  colour: '#10a37f',
  aliases: ['codex-cli'],

  roots,
  watched,
  discover,
  adopt,

  decoderVersion: 3,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: ({ nativeId }) =>
    nativeId
      ? { command: ['codex', 'resume', nativeId] }
      : { unavailable: 'This rollout does not state its thread id.' },
  launch: (prompt) => ['codex', prompt],
  hooks: async () => (await import('./hooks.ts')).hooks,
  mcpSetup: (name, server, env) => ({ where: '~/.codex/config.toml', text: mcpTable(name, server, env) }),

  compaction: COMPACTION_FACTS,
  // AGENTS.override.md is no personal anchor: Codex reads it in place of AGENTS.md, which would hide the team's rules.
  anchors: { shared: 'AGENTS.md' },
  readsAnchorsAt: 'start',
};

/** JSON's strings and arrays of strings are valid TOML. */
function mcpTable(name: string, [program, ...args]: Command, env: Variables = {}): string {
  const variables = Object.entries(env).map(([key, value]) => `env.${key} = ${JSON.stringify(value)}\n`);
  return `[mcp_servers.${name}]\ncommand = ${JSON.stringify(program)}\nargs = ${JSON.stringify(args)}\n${variables.join('')}`;
}
