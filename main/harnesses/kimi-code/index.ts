import { join } from 'node:path';
import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adoptLog, discoverSessions, INDEX_PART } from './discover.ts';

export const kimiCode: Harness = {
  id: 'kimi-code',
  name: 'Kimi Code',
  aliases: ['kimi'],
  colour: '#7fb4f0',

  roots: ({ home, env }) => [...new Set([env.KIMI_CODE_HOME || join(home, '.kimi-code'), join(home, '.kimi-code')])],
  watched: (root) => [join(root, 'sessions'), join(root, INDEX_PART)],
  discover: discoverSessions,
  adopt: adoptLog,
  folderHint: 'workspace',

  decoderVersion: 4,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['kimi', '--session', id]),
  mcpSetup: mcpServersIn('~/.kimi-code/mcp.json, or .kimi-code/mcp.json in a project'),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
  readsAnchorsAt: 'new-session',
};
