import { join } from 'node:path';
import type { Command } from '../../../shared/harnesses.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Harness, Resume, Variables } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover } from './discover.ts';

function resume(session: SessionFacts): Resume {
  const which = session.parent?.relation === 'subagent' ? 'the session that started this subagent' : 'this session';
  return { command: ['dsh', 'web'], note: `This opens DeepSeek Harness in the browser. Pick ${which} there.` };
}

function mcpSetup(name: string, [command, ...args]: Command, env?: Variables): { where: string; text: string } {
  // JSON is valid YAML, and quotes whatever a path holds.
  const config = JSON.stringify({ serverName: name, transport: 'stdio', command, args, env });
  return {
    where: '~/.dsh/cordis.patch.yml',
    text: `- insert:\n    - id: ${JSON.stringify(`mcp-${name}`)}\n      name: "@deepseek-ai/dsh-mcp-client"\n      config: ${config}`,
  };
}

export const deepseek: Harness = {
  id: 'deepseek',
  name: 'DeepSeek Harness',
  aliases: ['dsh'],
  colour: '#3350c4',

  roots: ({ home, env }) => [...new Set([env.DSH_HOME || join(home, '.dsh'), join(home, '.dsh')])],
  watched: (root) => [join(root, 'sessions')],
  discover,
  adopt,

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume,
  mcpSetup,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};
