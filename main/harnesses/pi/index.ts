import { mcpServersJson } from '../common/mcp-setup.ts';
import type { Harness } from '../harness.ts';
import { launchWith, resumeWith } from './commands.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots } from './discover.ts';
import { watchedFolders } from './session-files.ts';

export const pi: Harness = {
  id: 'pi',
  name: 'Pi',
  colour: '#7c8aa5',

  roots,
  watched: watchedFolders,
  discover,
  adopt,

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: (session) => resumeWith(['pi', '--session'], session),
  launch: (prompt) => launchWith('pi', prompt),
  mcpSetup: (name, server) => ({
    where: '~/.pi/agent/mcp.json, or .pi/mcp.json in a project',
    text: mcpServersJson(name, server),
  }),

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};
