import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots } from './discover.ts';
import { launchWith } from './launch.ts';
import { watchedFolders } from './session-files.ts';

export const pi: Harness = {
  id: 'pi',
  name: 'Pi',
  colour: '#e0569b',

  roots,
  watched: watchedFolders,
  discover,
  adopt,

  decoderVersion: 2,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['pi', '--session', id]),
  launch: (prompt) => launchWith('pi', prompt),
  mcpSetup: mcpServersIn('~/.pi/agent/mcp.json, or .pi/mcp.json in a project'),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
  readsAnchorsAt: 'start',
};
