import { join, resolve } from 'node:path';
import { resumeById } from '../common/commands.ts';
import type { Harness, Place } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adoptFile, discoverSessions, watchedPaths } from './discover.ts';

/** `OPENCODE_DB` names a file, which is then a root of its own. */
function roots({ home, env }: Place): string[] {
  const usual = join(home, '.local', 'share', 'opencode');
  const data = env.XDG_DATA_HOME ? join(env.XDG_DATA_HOME, 'opencode') : usual;
  const database = env.OPENCODE_DB && env.OPENCODE_DB !== ':memory:' ? [resolve(data, env.OPENCODE_DB)] : [];
  return [...new Set([data, usual, ...database])];
}

export const opencode: Harness = {
  id: 'opencode',
  name: 'OpenCode',
  colour: '#7c5cf0',

  roots,
  watched: watchedPaths,
  discover: discoverSessions,
  adopt: adoptFile,
  readRows: async (part) => (await import('./rows.ts')).readSessionRows(part),

  decoderVersion: 1,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['opencode', '--session', id]),
  launch: (prompt) => (prompt.startsWith('-') ? ['opencode', `--prompt=${prompt}`] : ['opencode', '--prompt', prompt]),
  mcpSetup: (name, command, environment) => ({
    where: '~/.config/opencode/opencode.json, or opencode.json in a project',
    text: JSON.stringify({ mcp: { [name]: { type: 'local', command, environment } } }, null, 2),
  }),

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'AGENTS.md' },
  readsAnchorsAt: 'request',
};
