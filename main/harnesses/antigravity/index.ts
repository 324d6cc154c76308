import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots, watched } from './discover.ts';

export const antigravity: Harness = {
  id: 'antigravity',
  name: 'Antigravity',
  aliases: ['agy'],
  colour: '#6fcfae',

  roots,
  watched,
  discover,
  adopt,
  readRows: async ({ path }) => (await import('./rows.ts')).conversationRows(path),

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['agy', '--conversation', id]),
  launch: (prompt) => ['agy', '-i', prompt],
  mcpSetup: mcpServersIn('~/.gemini/config/mcp_config.json'),

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};
