import { cursorCli } from '../cursor-cli/index.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots, watched } from './discover.ts';

export const cursor: Harness = {
  id: 'cursor',
  name: 'Cursor',
  colour: '#8b8b94',

  roots,
  watched,
  discover,
  adopt,
  folderHint: 'folder',
  readRows: async ({ path, selector }) => (await import('./rows.ts')).chatRows(path, selector),

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: ({ cwd }) =>
    cwd
      ? {
          command: ['cursor', '.'],
          note: 'No command reopens a chat. This opens its project: pick the chat from the history.',
        }
      : { unavailable: "No command reopens a chat, and its project is not recorded. Pick it from Cursor's history." },
  mcpSetup: cursorCli.mcpSetup,

  compaction: COMPACTION_FACTS,
  anchors: cursorCli.anchors,
};
