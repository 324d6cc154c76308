import { resumeInTerminal } from '../claude-code/commands.ts';
import { claudeCode } from '../claude-code/index.ts';
import type { Harness } from '../harness.ts';
import { appFolders, discoverAppSessions, watchedByApp } from './discover.ts';
import { readMetadataRows } from './metadata.ts';

/** The app embeds Claude Code: a session is one of its transcripts, and a metadata file of the app's own. */
export const claudeDesktop: Harness = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  colour: '#9c6038',
  family: claudeCode.id,

  roots: appFolders,
  watched: watchedByApp,
  discover: discoverAppSessions,
  // Claude Code adopts a stray transcript, whose lines then say that it is the app's.
  adopt: () => [],
  readRows: readMetadataRows,

  decoderVersion: claudeCode.decoderVersion,
  decoder: claudeCode.decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume(session) {
    if (session.cwd?.startsWith('/sessions/')) {
      return { unavailable: 'A Cowork session runs in a virtual machine. Open it from the sidebar of the app.' };
    }
    const resume = resumeInTerminal(session);
    if ('unavailable' in resume) return resume;
    const [program, ...args] = resume.command;
    const note = resume.note ?? 'Leave out --desktop to continue in the terminal.';
    return { command: [program, '--desktop', ...args], note };
  },
  mcpSetup: claudeCode.mcpSetup,

  compaction: {
    ...claudeCode.compaction,
    borrowed: "It runs Claude Code. These claims, their labels and their version numbers are Claude Code's.",
  },
  anchors: claudeCode.anchors,
};
