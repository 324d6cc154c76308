import { join } from 'node:path';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adoptHistory, discoverHistories, HISTORY_FILE } from './discover.ts';

export const aider: Harness = {
  id: 'aider',
  name: 'Aider',
  colour: '#5aa832',

  roots: ({ home }) => [home],
  storesNoOutcomes: true,
  livesInProjects: true,
  watched: (root) => [join(root, HISTORY_FILE)],
  discover: discoverHistories,
  adopt: adoptHistory,

  decoderVersion: 3,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: () => ({
    command: ['aider', '--restore-chat-history'],
    note: "Aider loads every run in the project's history. It cannot resume this one alone.",
  }),

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'CONVENTIONS.md' },
};
