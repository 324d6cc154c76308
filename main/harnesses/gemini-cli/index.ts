import { join } from 'node:path';
import { mcpServersIn, resumeById } from '../common/commands.ts';
import type { Harness } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adoptChat, discoverChats } from './discover.ts';
import { retention } from './retention.ts';

export const geminiCli: Harness = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  aliases: ['gemini'],
  colour: '#4285f4',

  roots: ({ home, env }) => [...new Set([env.GEMINI_CLI_HOME || home, home])].map((base) => join(base, '.gemini')),
  watched: (root) => [join(root, 'tmp'), join(root, 'projects.json')],
  discover: (root, scanner) => discoverChats(root, scanner, 'gemini'),
  adopt: (path, head, scanner) => adoptChat(path, head, scanner, 'gemini'),
  folderHint: 'cwd',

  decoderVersion: 2,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['gemini', '--resume', id]),
  launch: (prompt) =>
    prompt.startsWith('-') ? ['gemini', `--prompt-interactive=${prompt}`] : ['gemini', '-i', prompt],
  mcpSetup: mcpServersIn('~/.gemini/settings.json, or .gemini/settings.json in a project'),
  hooks: async () => (await import('./hooks.ts')).hooks,

  retention,
  compaction: COMPACTION_FACTS,
  anchors: { shared: 'GEMINI.md' },
  readsAnchorsAt: 'start',
};
