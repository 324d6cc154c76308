import { join } from 'node:path';
import { asNumber } from '../../../shared/json.ts';
import type { Harness } from '../harness.ts';
import { mcpSetup, resumeInTerminal } from './commands.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adoptTranscript, discoverSessions, storeFolders } from './discover.ts';

export const claudeCode: Harness = {
  id: 'claude-code',
  name: 'Claude Code',
  aliases: ['claude'],
  colour: '#d97757',

  roots: storeFolders,
  watched: (root) => [join(root, 'projects'), join(root, 'history.jsonl')],
  discover: (root, scanner) => discoverSessions(root, scanner),
  adopt: adoptTranscript,

  decoderVersion: 4,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeInTerminal,
  launch: (prompt) => ['claude', ...(prompt.startsWith('-') ? ['--'] : []), prompt],
  mcpSetup,
  hooks: async () => (await import('./hooks.ts')).hooks,

  retention: {
    settingsFile: 'settings.json',
    key: ['cleanupPeriodDays'],
    days: (settings) => asNumber(settings.cleanupPeriodDays) ?? 30,
    valueFor: (days) => days,
  },
  compaction: COMPACTION_FACTS,
  anchors: { shared: 'CLAUDE.md', personal: 'CLAUDE.local.md' },
  readsAnchorsAt: 'compaction',
};
