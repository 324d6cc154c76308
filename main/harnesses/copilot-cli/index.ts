import { join } from 'node:path';
import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { readRows } from './databases.ts';
import { adoptLog, discoverSessions } from './discover.ts';
import { HISTORY_FOLDER, STATE_FOLDER, STORE_DATABASE } from './layout.ts';

export const copilotCli: Harness = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  aliases: ['copilot'],
  colour: '#1fb0d0',

  roots: ({ home, env }) => [...new Set([env.COPILOT_HOME || join(home, '.copilot'), join(home, '.copilot')])],
  watched: (root) =>
    [STATE_FOLDER, HISTORY_FOLDER, STORE_DATABASE, `${STORE_DATABASE}-wal`].map((name) => join(root, name)),
  discover: discoverSessions,
  adopt: adoptLog,
  readRows: async (part) => readRows(part),

  decoderVersion: 4,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['copilot', `--resume=${id}`]),
  launch: (prompt) => (prompt.startsWith('-') ? ['copilot', `--interactive=${prompt}`] : ['copilot', '-i', prompt]),
  mcpSetup: mcpServersIn('~/.copilot/mcp-config.json, or .mcp.json in a project', { type: 'local', tools: ['*'] }),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
  readsAnchorsAt: 'start',
};
