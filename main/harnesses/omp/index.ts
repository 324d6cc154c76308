import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { launchWith } from '../pi/launch.ts';
import { watchedFolders } from '../pi/session-files.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots } from './discover.ts';

export const omp: Harness = {
  id: 'omp',
  name: 'Oh My Pi',
  aliases: ['oh-my-pi'],
  colour: '#b84fd0',

  roots,
  watched: watchedFolders,
  discover,
  adopt,

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['omp', '--resume', id]),
  launch: (prompt) => launchWith('omp', prompt),
  mcpSetup: mcpServersIn('~/.omp/agent/mcp.json, or .omp/mcp.json in a project'),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
  readsAnchorsAt: 'start',
};
