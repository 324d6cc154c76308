import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Harness, Resume } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adopt, discover, roots } from './discover.ts';

/** The handle is a session key. It comes from a file, and must not be able to pose as an option. */
function resume({ resumeHandle }: SessionFacts): Resume {
  if (!resumeHandle || !/^\w\S*$/.test(resumeHandle)) {
    return { unavailable: 'OpenClaw resumes by session key, and no key points to this session any more.' };
  }
  return { command: ['openclaw', 'tui', '--session', resumeHandle] };
}

export const openclaw: Harness = {
  id: 'openclaw',
  name: 'OpenClaw',
  aliases: ['clawdbot'],
  colour: '#d1303f',

  roots,
  watched: (root) => ['agents', 'agent', 'sessions'].map((name) => join(root, name)),
  discover,
  adopt,
  readRows: async (part) => (await import('./rows.ts')).readRows(part),

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume,
  launch: (prompt) => ['openclaw', 'tui', '--session', `carryover-${randomUUID()}`, `--message=${prompt}`],
  mcpSetup: (name, [command, ...args], env) => ({
    where: '~/.openclaw/openclaw.json',
    text: JSON.stringify({ mcp: { servers: { [name]: { command, args, env } } } }, null, 2),
  }),

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
};
