import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, TASK_ID } from './discover.ts';
import { roots, watched } from './roots.ts';

export const cline: Harness = {
  id: 'cline',
  name: 'Cline',
  colour: '#d9a514',

  roots,
  watched,
  discover,
  adopt,

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume(session) {
    // Only the editor's own tasks have an empty handle.
    if (session.resumeHandle === '') return { unavailable: "Open this task from Cline's History panel in the editor." };
    return resumeById((id) => (TASK_ID.test(id) ? ['cline', '--tui', '--taskId', id] : ['cline', '-i', '--id', id]))(
      session,
    );
  },
  // Without -i, Cline runs once and approves its own tools.
  launch: (prompt) => ['cline', '-i', ...(prompt.startsWith('-') ? ['--'] : []), prompt],
  mcpSetup: mcpServersIn(
    "~/.cline/data/settings/cline_mcp_settings.json, or that file in the extension's own settings folder",
  ),

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};
