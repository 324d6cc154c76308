import { join } from 'node:path';
import type { Command } from '../../../shared/harnesses.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { resumeById } from '../common/commands.ts';
import type { Harness, Resume } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, DATABASE, discover, roots } from './discover.ts';

export const hermes: Harness = {
  id: 'hermes',
  name: 'Hermes',
  aliases: ['hermes-agent'],
  colour: '#7f8a1c',

  roots,
  watched: (root) => [DATABASE, `${DATABASE}-wal`, 'sessions'].map((name) => join(root, name)),
  discover,
  adopt,
  readRows: async (part) => (await import('./rows.ts')).readRows(part),

  decoderVersion: 2,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume,
  // JSON strings and arrays are valid YAML, and need no quoting of ours.
  mcpSetup: (name, [command, ...args], env) => ({
    where: '~/.hermes/config.yaml',
    text: `mcp_servers:\n  ${JSON.stringify(name)}:\n    command: ${JSON.stringify(command)}\n    args: ${JSON.stringify(args)}${env ? `\n    env: ${JSON.stringify(env)}` : ''}`,
  }),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};

/** The handle is an id, behind `<profile>/` where the session is in a profile's database. */
function resume(session: SessionFacts): Resume {
  const [, profile, resumeHandle] = /^(?:(\w[\w-]*)\/)?(.+)$/.exec(session.resumeHandle ?? '') ?? [];
  const command = (id: string): Command => ['hermes', ...(profile ? ['--profile', profile] : []), '--resume', id];
  return resumeById(command)({ ...session, resumeHandle });
}
