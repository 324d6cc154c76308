import { join } from 'node:path';
import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover } from './discover.ts';
import { CHAT_FOLDERS, configFolders, dataFolders } from './layout.ts';

export const cursorCli: Harness = {
  id: 'cursor-cli',
  name: 'Cursor CLI',
  aliases: ['cursor-agent'],
  family: 'cursor',
  colour: '#56657f',

  roots: (place) => [...new Set([...configFolders(place), ...dataFolders(place)])],
  watched: (root) => [...CHAT_FOLDERS, 'projects'].map((name) => join(root, name)),
  discover,
  adopt,
  folderHint: 'folder',
  readRows: async ({ path }) => (await import('./rows.ts')).storeRows(path),

  decoderVersion: 2,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['agent', '--resume', id]),
  launch: (prompt) => ['agent', ...(prompt.startsWith('-') ? ['--'] : []), prompt],
  mcpSetup: mcpServersIn('~/.cursor/mcp.json, or .cursor/mcp.json in a project'),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};
